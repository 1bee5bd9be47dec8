import hashlib
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower

from core.letter_case import in_any_case


class Users(UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(in_any_case("username", username or ""))


class User(AbstractUser):
    """`is_superuser` marks an administrator, who creates campaigns and coordinates them all."""

    name = models.CharField(max_length=150, blank=True)
    first_name = last_name = None  # type: ignore[assignment]
    # The OpenID Connect issuer and subject. A name or an address could pass to someone else.
    identity = models.CharField(max_length=600, null=True, unique=True, blank=True)

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_in_any_case")]

    def __str__(self) -> str:
        return self.name or self.username

    def get_full_name(self) -> str:
        return str(self)

    get_short_name = get_full_name


class Token(models.Model):
    """An API token. Only its digest is kept, so a backup gives nobody a way in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()

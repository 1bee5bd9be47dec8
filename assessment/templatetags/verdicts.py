from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from assessment.pool.models import VERDICT_NAMES

register = template.Library()


@register.filter
def verdict_badge(verdict: str) -> SafeString:
    return format_html('<span class="badge verdict-{}">{}</span>', verdict, VERDICT_NAMES[verdict])


@register.filter
def verdict_name(verdict: str) -> str:
    return VERDICT_NAMES[verdict]

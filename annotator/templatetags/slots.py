"""Beside an entity, a slot goes by its label. A table of all slots gives their official names."""

from django import template

from annotator.kbp.slots import slot_label

register = template.Library()
register.filter(slot_label)

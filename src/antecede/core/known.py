"""Entities that the user knows of beforehand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from antecede.core.errors import AntecedeError

_PRONOUNS = ("he", "she", "they", "it")


@dataclass(frozen=True)
class KnownEntity:
    """Every use of the name or an alias is a mention of it. `pronouns` is such as "she",
    "she/her" or "she/they"; given that, it takes no others."""

    name: str
    aliases: Sequence[str] = ()
    pronouns: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.aliases, list | tuple) or not all(
            isinstance(name, str) and name.strip() for name in (self.name, *self.aliases)
        ):
            raise AntecedeError(
                f"The known entity {self.name!r} needs a name, and a list of strings as aliases."
            )
        if self.pronouns is not None and not self._subjects:
            raise AntecedeError(
                f"{self.name} has the pronouns {self.pronouns!r}. "
                f"Use {', '.join(_PRONOUNS)}, or several with slashes between them."
            )

    @property
    def _subjects(self) -> list[str]:
        given = str(self.pronouns).lower().replace("/", " ").split()
        return [pronoun for pronoun in _PRONOUNS if pronoun in given]


def check_known(known: Iterable[KnownEntity]) -> tuple[KnownEntity, ...]:
    entities = tuple(known) if isinstance(known, Iterable) else (known,)
    owners: dict[str, KnownEntity] = {}
    for entity in entities:
        if not isinstance(entity, KnownEntity):
            raise AntecedeError(f"known takes a list of antecede.KnownEntity, not {entity!r}.")
        for alias in (entity.name, *entity.aliases):
            if owners.setdefault(alias, entity) is not entity:
                raise AntecedeError(
                    f"{alias!r} stands for two known entities, {owners[alias].name} and "
                    f"{entity.name}. Give it to one of them."
                )
    return entities

"""A proxy statement's executive officers: its list of them, and those of the pay tables who have not left."""

import re
from collections.abc import Iterator
from dataclasses import replace

from filingraph.ingestion.extract.people import lists, titles
from filingraph.ingestion.extract.people.lists import Listed, Of
from filingraph.ingestion.extract.people.names import names_in
from filingraph.ingestion.extract.people.profiles import Profile
from filingraph.ingestion.extract.people.quoting import Span
from filingraph.ingestion.extract.people.references import References
from filingraph.ingestion.extract.people.roles import FROM_BIOGRAPHY, Cast, Person, Role
from filingraph.kg.model import Rel

_APPOSITION = re.compile(
    r"(?:,| \(| [-–—]) ?(?:who (?:serves|is|(served)) (?:as )?)?(?:our |the Company['’]s )?(former )?", re.I
)
_LEFT = re.compile(
    r"(?:,[^,]{1,90},)? (?:(?:has )?(?:retired|resigned|departed|separated|left (?:the Company|us)|stepped down"
    r"|ceased (?:to (?:be|serve)|serving|being|employment))|served as [^.]{5,120}? (?:until|through) )"
    r"|['’]s? (?:employment|service) [^.]{0,60}?(?:ended|terminated)"
)
_STAYS = re.compile(
    r"\b(?:became|become|appointed|assum\w+|promoted|named(?! executive)|since|joining|joined|[Ii]f|had|would"
    r"|[Bb]oard|Committee)\b"
)
# The filer's chief executive, whatever else they are, and no division's.
_CHIEF_EXECUTIVE = re.compile(
    r"(?i)(?:(?:executive )?chair\w*+|president|founder|director|interim|acting|of the board|and|co-|[,;& ])*+"
    r"(?:chief executive|CEO)"
)


def enrol(
    listings: list[Listed], references: References, outsiders: set[Person], is_filer: titles.IsFiler, year: int
) -> None:
    cast = references.cast
    for listed in listings:
        if listed.of in (Of.OFFICERS, Of.BOTH):
            _listed(listed, cast, outsiders, is_filer)
    pay = [listed for listed in listings if listed.of is Of.PAID]
    found = [each for listed in pay for each in _titled(listed, cast, is_filer)]
    found += [each for listed in pay for each in _in_a_sentence(references, listed.blocks.start)]
    # A title near the words "named executive officers" counts only for someone whose pay is given.
    tabled = {cast.person(entry.name) for listed in pay for entry in listed.entries if entry.has_amounts}
    found = [(person, role) for person, role in found if person in tabled or not tabled]
    former = dict(reversed([(person, role) for person, role in found if role.ended]))
    former = dict(_departures(references, dict(reversed(found)), year)) | former
    # A list that holds other paid officers is of them all, but for those whose biographies are among the board's.
    listed_too = any(person.holds(Rel.OFFICER_OF) and not person.holds(Rel.DIRECTOR_OF) for person, _ in found)
    complete = listed_too and Rel.OFFICER_OF in cast.complete
    for person, role in found:
        if person not in former and (person.roles or not complete):
            person.roles.append(role)
    for person, role in former.items():
        if not person.holds(Rel.OFFICER_OF):
            person.roles.append(role)


def has_chief_executive(cast: Cast) -> bool:
    return any(_CHIEF_EXECUTIVE.match(role.title) for person in cast.people for role in person.roles if not role.ended)


def from_profiles(profiles: list[Profile], references: References, is_filer: titles.IsFiler) -> None:
    """The chief executive, from a director's biography that says whose they are."""
    for profile in profiles:
        for reference in profile.references if profile.person.holds(Rel.DIRECTOR_OF) else ():
            span, sentence = references.sentence(reference)
            title = titles.present_post(sentence, is_filer) or ""
            ours = re.search(rf"(?:\bour|Company['’]s) {re.escape(title[:9])}", sentence) or any(
                titles.at_home(phrase[0], is_filer) not in (None, phrase[0]) for phrase in titles.phrases(sentence)
            )
            if ours and _CHIEF_EXECUTIVE.match(title):
                role = Role(
                    Rel.OFFICER_OF, references.written(reference), (reference.span, span), FROM_BIOGRAPHY, title
                )
                profile.person.roles.append(role)


def _listed(listed: Listed, cast: Cast, outsiders: set[Person], is_filer: titles.IsFiler) -> None:
    count = 0
    for entry in listed.entries:
        stated, known = lists.post(entry, is_filer), cast.find(entry.name.name)
        title = titles.held(stated.title)
        director = known is not None and known.holds(Rel.DIRECTOR_OF)
        if known in outsiders or (stated.elsewhere and (listed.of is not Of.OFFICERS or director)):
            continue
        if not titles.is_office(title):  # in a list with ages, even someone whose title was not understood
            prescribed = listed.of is Of.OFFICERS and listed.has_ages and len(listed.entries) >= lists.FEWEST_OFFICERS
            member = prescribed and entry.has_age and not director and stated.title == title
        elif listed.of is Of.OFFICERS:
            member = entry.has_age or bool(entry.prose)
        else:
            member = entry.has_age and (not director or titles.is_seat(title))
        if member:
            role = Role(Rel.OFFICER_OF, entry.name.text, stated.spans, stated.method, titles.office_title(title))
            cast.person(entry.name).roles.append(role)
            count += 1
    if count >= lists.FEWEST_OFFICERS:
        cast.complete.add(Rel.OFFICER_OF)


def _titled(listed: Listed, cast: Cast, is_filer: titles.IsFiler) -> Iterator[tuple[Person, Role]]:
    for entry in listed.entries:
        stated, end = entry.title()
        stated = titles.at_home(stated, is_filer) or stated
        title = titles.held(stated)
        # "Quillon Net Income" heads a column beside "CEO Pay".
        person = cast.find(entry.name.name) or (entry.has_amounts and not is_filer(entry.name.text.split()[0]))
        if titles.is_office(stated) and person:
            ended = not titles.is_office(title)
            shown = stated if ended else titles.office_title(title)
            yield (
                cast.person(entry.name),
                Role(Rel.OFFICER_OF, entry.name.text, (entry.span, end), "pay_table", shown, ended),
            )


def _in_a_sentence(references: References, index: int) -> Iterator[tuple[Person, Role]]:
    """ "Our named executive officers are Odile Brask, our President, and ..."."""
    text = references.blocks[index].text
    for name in names_in(text, references.surnames):
        lead = _APPOSITION.match(text, name.after)
        phrase = next(titles.phrases(text[lead.end() :]), None) if lead else None
        if lead and phrase and phrase.start() == 0 and titles.is_office(phrase[0]):
            spans = (Span(index, name.start, name.end), Span(index, lead.end(), lead.end() + phrase.end()))
            ended = bool(lead[2] or (lead[1] and re.match(r" (?:until|through)", text[spans[1].end :])))
            yield references.cast.person(name), Role(Rel.OFFICER_OF, name.text, spans, "pay_table", phrase[0], ended)


def _departures(references: References, officers: dict[Person, Role], year: int) -> Iterator[tuple[Person, Role]]:
    """A pay table gives last year's title, and may leave it to a footnote that its holder has since left."""
    for index, block in enumerate(references.blocks):
        for reference in references.within(index):
            if reference.person in officers and _LEFT.match(block.text, reference.span.end):
                span, sentence = references.sentence(reference)
                years = [int(found) for found in re.findall(r"\b(?:19|20)\d\d\b", sentence)]
                role = officers[reference.person]
                this_post = " as " not in sentence or _names_post(sentence.partition(" as ")[2], role.title)
                if years and max(years) >= year - 1 and this_post and not _STAYS.search(sentence):
                    written, spans = references.written(reference), (reference.span, span)
                    yield reference.person, replace(role, written=written, spans=spans, ended=True)


def _names_post(text: str, title: str) -> bool:
    """Whether the text speaks of this title, in full or by its initials, or of being an officer at all."""
    parts = [part for part in re.split(r",? and |[,;] ", title) if not part.endswith("Vice President")] or [title]
    initials = ["".join(word[0] for word in part.split()) for part in parts if part.startswith("Chief")]
    return any(words in text for words in (*parts, *initials, "executive officer", "employee"))

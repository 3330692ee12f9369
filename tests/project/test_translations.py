# SPDX-License-Identifier: GPL-3.0-or-later
"""Every string reaches the translators, and every language has them all."""

import pytest
from checkout import TOP, output_of

UPDATE = TOP / "build-aux/update-translations"
ADVICE = "run build-aux/update-translations"


def listed_in(name):
    lines = (TOP / "po" / name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def test_potfiles_is_complete():
    assert listed_in("POTFILES") == output_of(UPDATE, "--files").splitlines(), ADVICE


def test_linguas_names_every_translation():
    assert "de" in listed_in("LINGUAS")
    assert sorted(listed_in("LINGUAS")) == sorted(path.stem for path in (TOP / "po").glob("*.po"))


@pytest.mark.parametrize("language", listed_in("LINGUAS"))
def test_translation_is_complete_and_its_formats_match(language, scratch):
    translation = TOP / "po" / f"{language}.po"
    template = scratch / "duvet.pot"
    template.write_text(output_of(UPDATE, "--template"))
    # msgcmp takes a fuzzy or empty translation as a missing one.
    output_of("msgcmp", translation, template)

    # Merged, so that the sources decide which strings are formats.
    merged = output_of("msgmerge", "--quiet", translation, template)
    output_of("msgfmt", "--check", "--output-file", scratch / "duvet.mo", "-", input=merged)

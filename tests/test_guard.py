import json

import pytest
from helpers import SHARED, lines_of, needs_shared
from hypothesis import given, settings
from hypothesis import strategies as st

from fairseq_splitrephrase.text.guard import Guard
from fairseq_splitrephrase.text.guard.tokens import tokens_of


def objection(case):
    source, output = case.split(" => ")
    return Guard(source).objection(output.split(" | "))


@pytest.mark.parametrize(
    "case",
    [
        "The pier closed in May, and the ferry now leaves from Oddby. => The pier closed in May. | The ferry now leaves from Oddby.",
        "The pier is shut today because the wood is old. => The pier is shut today. | This is because the wood is old.",
        "The pier is old; the ferry is new. => The pier is old. | The ferry is new.",
        "The pier is old, but it is safe. => The pier is old. | However, it is safe.",
        "The mill opened in 1902 and closed in 1961. => The mill opened in 1902. | It closed in 1961.",
        "She was born in Oddby and raised in Callow. => She was born in Oddby. | She was raised in Callow.",
        "The mill, which burned down in 1961, is now a park. => The mill burned down in 1961. | It is now a park.",
        "Ada Fenn, a pilot from Oddby, won the race. => Ada Fenn won the race. | Fenn is a pilot from Oddby.",
        "Bo sold the mill to Ada Fenn, who closed it in 1961. => Bo sold the mill to Ada Fenn. | Fenn closed it in 1961.",
        "Built in 1902 by local masons, the pier is still in use. => The pier was built in 1902 by local masons. | It is still in use.",
        "The river burst its banks, flooding the lower town. => The river burst its banks. | This flooded the lower town.",
        "Ada Fenn left her job in May and moved to Oddby. => Ada Fenn left her job in May. | She moved to Oddby.",
        "Oddby lies on a river , has 3 bridges and exports wool , but it is poor . => Oddby lies on a river , has 3 bridges and exports wool . | But it is poor .",
        "The mill was built in 1902, and it was sold in 1930, but it never made money. => The mill was built in 1902. | It was sold in 1930. | But it never made money.",
        "Bo joined Corvane Inc., and he runs its lab. => Bo joined Corvane Inc. | He runs its lab.",
        "The lamp is small, it draws little power, and each unit costs £4. => The lamp is small. | It draws little power, and each unit costs £4.",
        "The pier is old – but it is still safe. => The pier is old. | But it is still safe.",
        "The pier is old—but it is still safe. => The pier is old. | But it is still safe.",
        "Although the pier is old, it is still safe. => The pier is old. | However, it is still safe.",
        "Because the pier is old, the ferry stays away. => The pier is old. | So the ferry stays away.",
        "The storm broke the old pier so the ferry stayed in port. => The storm broke the old pier. | So the ferry stayed in port.",
        "The council closed the old pier after a storm broke its legs. => The council closed the old pier. | This was after a storm broke its legs.",
        "The storm sank many boats, including the old ferry. => The storm sank many boats. | These included the old ferry.",
        "The pier earned £90 in May, up from £40 in April. => The pier earned £90 in May. | This was up from £40 in April.",
        "The race was close, with Ada Fenn taking the cup. => The race was close. | Ada Fenn took the cup.",
        "The mayor left the room, saying the vote was unfair. => The mayor left the room. | The mayor said the vote was unfair.",
        "Bo bought an old mill that stood on the river at Oddby. => Bo bought an old mill. | The mill stood on the river at Oddby.",
        "“We will not go,” said Ada Fenn, a pilot from Oddby. => “We will not go,” said Ada Fenn. | Fenn is a pilot from Oddby.",
    ],
)
def test_faithful_splits_pass(case):
    assert objection(case) == ""


@pytest.mark.parametrize(
    "case",
    [
        # Words lost, invented or changed
        "The pier closed in May, and the ferry costs £4. => The pier closed in May. | The ferry costs $4.",
        "The pier closed in May, and the ferry does not run. => The pier closed in May. | The ferry does run.",
        "Oddby is a village, and it has a pier. => Oddby is a village in England. | It has a pier.",
        "The pier is old, but it is safe. => The pier is old. | It is safe.",
        "Ada beat Bo, and Cy beat Di. => Bo beat Ada. | Cy beat Di.",
        # Repeats and fragments
        "The pier is old, and the ferry is new. => The pier is old. | The ferry is new. | The ferry is new.",
        "The kit holds a torch, a rope, and a spare battery. => The kit holds a torch, a rope. | A spare battery.",
        "The shop sells new and used cars from Oddby. => The shop sells new. | It used cars from Oddby.",
        "The firm buys and sells the boats of Oddby. => The firm buys. | It sells the boats of Oddby.",
        "The gap between the pier and the mill is wide. => The gap between the pier. | The mill is wide.",
        "Bo shook the car and taxi industries as he spoke. => Bo shook the car. | Taxi industries as he spoke.",
        "The will lists his house, the papers signed in Oddby, and some old accounts. => The will lists his house. | The papers signed in Oddby, and some old accounts.",
        "The club ran a fair and, with help from the town plans a race. => The club ran a fair. | With help from the town plans a race.",
        "Bo stood by the door, cooking the rice and making the tea. => Bo stood by the door. | Bo cooked the rice and making the tea.",
        "Bo saw the boats of the town, which are very old. => Bo saw the boats of the town. | This are very old.",
        "The mill is so old, so loved by the town that it stays. => The mill is so old. | So loved by the town that it stays.",
        "Bo ran the whole race but, sadly, ended up last. => Bo ran the whole race. | But sadly, ended up last.",
        "The mill is known in all but the towns that lie far away. => The mill is known in all. | But the towns that lie far away.",
        # The wrong subject, or a guessed one
        "The mayor of Oddby, a small town, resigned in May. => The mayor of Oddby resigned in May. | The mayor is a small town.",
        "The owner of the mill, which burned down in May, has left. => The owner of the mill has left. | The owner burned down in May.",
        "Although he was very ill, Bo came to the fair. => He was very ill. | However, Bo came to the fair.",
        "Sam Roe opened a shop in May and closed it in June. => Sam Roe opened a shop in May. | He closed it in June.",
        "Sam Roe met her in the shop and left in June. => Sam Roe met her in the shop. | She left in June.",
        "Sam Roe met Ada at her shop and left in June. => Sam Roe met Ada at her shop. | She left in June.",
        "Bo sold the mill to Ada Fenn, who closed it in 1961. => Bo sold the mill to Ada Fenn. | Bo closed it in 1961.",
        "He sold the mill to Cy Roe, who closed it in 1961. => He sold the mill to Cy Roe. | He closed it in 1961.",
        "The mayor of Oddby resigned in May and moved to Callow. => The mayor of Oddby resigned in May. | Oddby moved to Callow.",
        "We met a pilot from Oddby, who flies every day. => We met a pilot from Oddby. | Oddby flies every day.",
        # Scope
        "He did not sell the mill and buy the pier. => He did not sell the mill. | He bought the pier.",
        "Nobody sold a mill and bought a pier. => Nobody sold a mill. | They bought a pier.",
        "Only members hold a key and are allowed on the pier. => Only members hold a key. | They are allowed on the pier.",
        "He may have taken the boat and sold it in Oddby. => He may have taken the boat. | He sold it in Oddby.",
        "He allegedly took the boat and sold it in Oddby. => He allegedly took the boat. | He sold it in Oddby.",
        "You pay the fine, or you go to court. => You pay the fine. | You go to court.",
        "You pay now, and we ship today, or we cancel it. => You pay now. | We ship today, or we cancel it.",
        "Taken with alcohol, the drug can harm the liver. => The drug is taken with alcohol. | It can harm the liver.",
        "Tenants who keep a dog must pay the fee. => Tenants keep a dog. | They must pay the fee.",
        "The pier is not shut because the wood is old. => The pier is not shut. | This is because the wood is old.",
        "The firm plans to shut the mill, and 40 men will go. => The firm plans to shut the mill. | 40 men will go.",
        "The town bans a large dog that bites people in the street. => The town bans a large dog. | The dog bites people in the street.",
        "Bo wanted a small boat that floated in very shallow water. => Bo wanted a small boat. | The boat floated in very shallow water.",
        "You get the money back after the shop checks the goods. => You get the money back. | This was after the shop checks the goods.",
        "Bo did not leave the town before the storm broke the pier. => Bo did not leave the town. | This was before the storm broke the pier.",
        "Bo opened the gate of the yard so the dog could leave. => Bo opened the gate of the yard. | So the dog could leave.",
        "Police claim the storm sank boats, including the old ferry. => Police claim the storm sank boats. | These include the old ferry.",
        "One myth lives on – the pier is old, and it is unsafe. => One myth lives on – the pier is old. | It is unsafe.",
        # Quotations, brackets and markup
        "The sign reads “The pier is old, and it is unsafe” in red. => The sign reads “The pier is old. | It is unsafe” in red.",
        "The pier is shut (it is old, and it is unsafe) this year. => The pier is shut (it is old. | It is unsafe) this year.",
        "The pier is shut, **it is old, and it is unsafe** now. => The pier is shut, **it is old. | It is unsafe** now.",
        "The pier is old, and it holds these things: => The pier is old. | It holds these things.",
    ],
)
def test_unfaithful_splits_are_refused(case):
    assert objection(case)


@pytest.mark.parametrize(
    "frame",
    [
        "If it rains, {}.",
        "When it rains, {}.",
        "Should it rain, {}.",
        "As long as it rains, {}.",
        "Once the vote is over, {}.",
        "Except on Sundays, {}.",
        "Under the plan, {}.",
        "On Sundays, {}.",
        "You may stay where {}.",
        "Perhaps {}.",
        "Police claim {}.",
        "According to Ada, {}.",
        "It is not true that {}.",
        "There are rumours that {}.",
        "Either {}, or we will sue.",
        "Now {}, unless it is calm.",
        "Now {}, provided that it rains.",
        "Now {}, police said.",
        "Now {}, said the mayor.",
        "Now {}, according to Ada.",
    ],
)
def test_a_safe_cut_is_unsafe_inside_a_scope(frame):
    def is_refused(frame):
        first, second = frame.format("the pier will be shut|The ferry will be late").split("|")
        return Guard(f"{first}, and t{second[1:]}").objection([f"{first}.", second])

    assert not is_refused("Now {}.")
    assert is_refused(frame)


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("It rains and it pours.", "short"),
        ("Council buys the old mill and opens a park for the town", "a heading"),
        ("Is the pier open today, and does the ferry leave from there?", "a question"),
        ("Le port est fermé depuis mars, et le bac part chaque matin de la plage.", "not English"),
        (
            "The boat carries a torch, a rope, two oars, and a spare battery.",
            "no safe place to cut",
        ),
        ("If it rains, the pier will close, and the ferry will wait.", "scope of a condition"),
    ],
)
def test_sentences_that_cannot_be_split_say_why(sentence, reason):
    assert reason in Guard(sentence).reason_to_keep()


def test_a_hint_is_the_start_of_a_split_that_passes():
    guard = Guard("Bo sold the mill to Ada Fenn, who closed it in 1961.")
    assert guard.hints() == [("Bo sold the mill to Ada Fenn.", "Ada Fenn closed it in 1961")]


def test_enclosed_text_is_one_token_and_apostrophes_enclose_nothing():
    sentence = "Bo's 'old, red' boat (a, b) met the girls' `x, y` [a, b](c, d), at 1,000."
    assert [token.text for token in tokens_of(sentence)] == [
        *("Bo's", "'old, red'", "boat", "(a, b)", "met", "the", "girls'", "`x, y`"),
        *("[a, b](c, d)", ",", "at", "1,000", "."),
    ]


pieces = st.sampled_from(
    """, , , ; : . and and but which who where that it he the a Ada Oddby is was said closed flooding
    although after including with so an taking built by in to not if ( ) “ ” " ' – `""".split()
)


@settings(max_examples=1500)
@given(st.lists(pieces, min_size=1, max_size=18))
def test_any_jumble_of_words_gets_a_verdict(words):
    sentence = " ".join(words)
    guard = Guard(sentence)
    assert guard.objection([sentence, sentence])
    if not guard.reason_to_keep():
        assert all(first for first, _ in guard.hints())


@needs_shared
def test_no_hint_breaks_up_a_hard_case_and_those_to_keep_are_kept():
    for case in map(json.loads, lines_of(SHARED / "hard-sentences.jsonl")):
        guard = Guard(case["text"])
        assert guard.reason_to_keep() or case["expect"] != "keep"
        for first, _ in [] if guard.reason_to_keep() else guard.hints():
            for pair in case["together"]:
                assert sum(word.lower() in first.lower() for word in pair) != 1, (first, pair)

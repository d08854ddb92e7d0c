import json

import pytest
from helpers import SHARED, lines_of, needs_shared
from hypothesis import given, settings
from hypothesis import strategies as st

from fairseq_splitrephrase.text.guard import Guard, RephrasingGuard


def is_allowed(case, parse):
    source, output = case.split(" => ")
    return output.split(" | ") in Guard(source, parse).splits


@pytest.mark.parametrize(
    "case",
    [
        # Clauses
        "The pier closed in May, and the ferry now leaves from Oddby. => The pier closed in May. | The ferry now leaves from Oddby.",
        "The pier is old; the ferry is new. => The pier is old. | The ferry is new.",
        "The pier is old, but it is safe. => The pier is old. | However, it is safe.",
        "The pier is old , but it is safe . => The pier is old . | However , it is safe .",
        "The pier closed in May , and Bo called it `` a sad day . '' => The pier closed in May . | Bo called it `` a sad day . ''",
        "The pier is old – but it is still safe. => The pier is old. | But it is still safe.",
        "The pier is old—but it is still safe. => The pier is old. | But it is still safe.",
        "Bo joined Corvane Inc., and he runs its lab. => Bo joined Corvane Inc. | He runs its lab.",
        "The lamp is small, it draws little power, and each unit costs £4. => The lamp is small. | It draws little power, and each unit costs £4.",
        "The storm broke the old pier so the ferry stayed in port. => The storm broke the old pier. | So the ferry stayed in port.",
        "The pier is old, and it holds these things: => The pier is old. | It holds these things:",
        "Install the package with pip, and then run the command. => Install the package with pip. | Then run the command.",
        # One subject, two verbs
        "The mill opened in 1902 and closed in 1961. => The mill opened in 1902. | It closed in 1961.",
        "She was born in Oddby and raised in Callow. => She was born in Oddby. | She was raised in Callow.",
        "Ada Fenn left her job in May and moved to Oddby. => Ada Fenn left her job in May. | She moved to Oddby.",
        # Asides
        "The mill, which burned down in 1961, is now a park. => The mill burned down in 1961. | It is now a park.",
        "Ada Fenn, a pilot from Oddby, won the race. => Ada Fenn is a pilot from Oddby. | Ada Fenn won the race.",
        "Bo sold the mill to Ada Fenn, who closed it in 1961. => Bo sold the mill to Ada Fenn. | Ada Fenn closed it in 1961.",
        "The owner of the mill, which burned down in May, has left. => The owner of the mill has left. | The mill burned down in May.",
        "We met a pilot from Oddby, who flies every day. => We met a pilot from Oddby. | The pilot flies every day.",
        "Bo bought an old mill that stood on the river at Oddby. => Bo bought an old mill. | The old mill stood on the river at Oddby.",
        "“We will not go,” said Ada Fenn, a pilot from Oddby. => “We will not go,” said Ada Fenn. | Ada Fenn is a pilot from Oddby.",
        # Participles and comments
        "Built in 1902 by local masons, the pier is still in use. => The pier was built in 1902 by local masons. | It is still in use.",
        "The river burst its banks, forcing the families to leave. => The river burst its banks. | This forced the families to leave.",
        "The race was close, with Ada Fenn taking the cup. => The race was close. | Ada Fenn took the cup.",
        "The mayor left the room, saying the vote was unfair. => The mayor left the room. | The mayor said the vote was unfair.",
        "The storm sank many boats, including the old ferry. => The storm sank many boats. | These included the old ferry.",
        "The pier earned £90 in May, up from £40 in April. => The pier earned £90 in May. | This was up from £40 in April.",
        # Causes, concessions and past events
        "The town has shut the old pier because its wooden legs are rotten. => The town has shut the old pier. | This is because its wooden legs are rotten.",
        "Although the pier is old, it is still safe. => The pier is old. | However, it is still safe.",
        "The council closed the old pier after a storm broke its legs. => The council closed the old pier. | This was after a storm broke its legs.",
        # The speaker is named again
        "Police claim the pier will be shut, and the ferry will be late. => Police claim the pier will be shut. | Police claim the ferry will be late.",
        "The pier will be shut, and the ferry will be late, police said. => The pier will be shut, police said. | The ferry will be late, police said.",
        "According to Ada, the pier is old, and the ferry is new. => According to Ada, the pier is old. | According to Ada, the ferry is new.",
    ],
)
def test_faithful_splits_are_allowed(case, parse):
    assert is_allowed(case, parse)


@pytest.mark.parametrize(
    "case",
    [
        # Words lost, invented or changed
        "He is also known for his `` Oddby Collection '' , a private library housing thousands of rare books . => He is also known for his `` Oddby Collection '' . | These are a private library housing thousands of rare books .",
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
        "The box holds a torch, a blanket, two bottles of water, and a battery. => The box holds a torch. | This is a blanket, two bottles of water, and a battery.",
        "It was a hard year but, now, it is over. => It was a hard year but. | Now, it is over.",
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
        "Stored in a cold room, the cheese lasts for a year. => The cheese is stored in a cold room. | It lasts for a year.",
        "The app is free and works offline for the first thirty days. => The app is free. | It works offline for the first thirty days.",
        "In his dream, the house burned down and the dog ran away. => In his dream, the house burned down. | The dog ran away.",
        "It is a myth that bulls hate red, and fish forget everything. => It is a myth that bulls hate red. | Fish forget everything.",
        "He nearly fell from the roof and broke his leg last summer. => He nearly fell from the roof. | He broke his leg last summer.",
        "A student who cheats in an exam fails the course, and the dean is informed. => A student who cheats in an exam fails the course. | The dean is informed.",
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
        "The gate closes and the alarm sounds in the room when the light turns red. => The gate closes. | The alarm sounds in the room when the light turns red.",
        "Do not open the gate, and then ring the bell. => Do not open the gate. | Then ring the bell.",
        "Bo denied that the pier is old, and that the ferry is late. => Bo denied that the pier is old. | Bo denied that the ferry is late.",
        # Quotations, brackets and markup
        "The sign reads “The pier is old, and it is unsafe” in red. => The sign reads “The pier is old. | It is unsafe” in red.",
        "The pier is shut (it is old, and it is unsafe) this year. => The pier is shut (it is old. | It is unsafe) this year.",
        "The pier is shut, **it is old, and it is unsafe** now. => The pier is shut, **it is old. | It is unsafe** now.",
        "The pier is old, and it holds these things: => The pier is old. | It holds these things.",
    ],
)
def test_unfaithful_splits_are_not(case, parse):
    assert not is_allowed(case, parse)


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
def test_a_safe_cut_is_unsafe_inside_a_scope(frame, parse):
    def is_refused(frame):
        first, second = frame.format("the pier will be shut|The ferry will be late").split("|")
        return [f"{first}.", second] not in Guard(f"{first}, and t{second[1:]}", parse).splits

    assert not is_refused("Now {}.")
    assert is_refused(frame)


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("It rains and it pours.", "short"),
        ("The pier is old, and the ferry is new " + "=" * 300 + ".", "over the limit"),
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
def test_sentences_that_cannot_be_split_say_why(sentence, reason, parse):
    guard = Guard(sentence, parse)
    assert reason in guard.reason_to_keep and not guard.splits


def test_a_sentence_that_the_next_one_leans_on_keeps_its_topic(parse):
    sentence = "Bo sold the mill to Ada Fenn, who closed it in 1961."
    assert Guard(sentence, parse).splits
    assert not Guard(sentence, parse, keep_topic=True).splits


@pytest.mark.parametrize(
    ("output", "objection"),
    [
        ("The birthplace of Ada Fenn is Oddby . | Ada Fenn has won 3 races .", ""),
        ("Ada Fenn was born in Oddby . | Ada Fenn has won races .", "lost '3'"),
        ("Ada Fenn was born in Oddby , England . | Ada Fenn has won 3 races .", "added 'England'"),
        ("Ada Fenn was not born in Oddby . | Ada Fenn has won 3 races .", "added 'not'"),
        ("Ada Fenn was born in Oddby . | She has won 3 races .", "gender"),
        ("Ada Fenn was born in Oddby . | The winner of 3 races .", "fragment"),
    ],
)
def test_a_rewording_must_keep_the_facts(output, objection, parse):
    guard = RephrasingGuard("Ada Fenn , who was born in Oddby , has won 3 races .", parse)
    passed, reason = guard.best([output.split(" | ")])
    assert guard.applies and objection in reason and bool(passed) != bool(objection)


def test_the_first_good_rewording_wins_and_loses_its_repeats(parse):
    guard = RephrasingGuard("Ada Fenn , who was born in Oddby , has won 3 races .", parse)
    born, won = "Ada Fenn was born in Oddby .", "Ada Fenn has won 3 races ."
    assert guard.best([[born, born], [born, "Oddby is in Oddby .", won, won]]) == ([born, won], "")


@pytest.mark.parametrize("opening", ["If it rains , Ada", "Bo says that Ada", "Only Ada", "No one"])
def test_a_sentence_with_a_scope_is_never_reworded(opening, parse):
    assert not RephrasingGuard(f"{opening} flies to Oddby and wins 3 races .", parse).applies


pieces = st.sampled_from(
    """, , , ; : . and and but which who where that it he the a Ada Oddby is was said closed flooding
    although after including with so an taking built by in to not if according whose then
    ( ) “ ” " ' – ` *""".split()
)


@settings(max_examples=600)
@given(words=st.lists(pieces, min_size=8, max_size=24))
def test_any_jumble_of_words_gets_splits_or_a_reason(words, parse):
    guard = Guard(" ".join(words) + ".", parse)
    assert bool(guard.splits) != bool(guard.reason_to_keep)


@needs_shared
def test_no_allowed_split_breaks_a_hard_case(parse):
    for case in map(json.loads, lines_of(SHARED / "hard-sentences.jsonl")):
        splits = Guard(case["text"], parse).splits
        assert case["expect"] == "any" or bool(splits) == (case["expect"] == "split"), case
        for split in splits:
            assert all(phrase in " ".join(split) for phrase in case["contains"]), split
            for a, b in case["together"]:
                assert any(a.lower() in s.lower() and b.lower() in s.lower() for s in split), split

"""Forms that real answers and pages take, each with a true answer and a false one."""

import pytest

from tests.extractor.pages.runs import examine, snippets, step, verdict

INNS = "Oak Inn / $90 / Elm Inn / $70 / Fir Lodge / $55"
RECORDS = '[{"name":"Oak Inn","url":"https://inns.example/oak","price":"$90"}, {"name":"Elm Inn","price":"$70"}]'


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        (INNS, "1. Oak Inn ($90) 2. Elm Inn ($70)", "1. Oak Inn ($90) 2. Elm Inn ($75)"),
        (INNS, "Rooms cost between 55 and 90 dollars.", "Rooms cost between 45 and 90 dollars."),
        (INNS, "Oak Inn is $90 (accessed 3 May 2024).", "Oak Inn is $90 (opened 3 May 2024)."),
        (INNS, "Oak Inn is $90. Evidence: a.png shows Reception.", "Oak Inn is $90. a.png shows 12 rooms."),
        (INNS, "I opened the list, which puts Oak Inn at $90.", "I opened the list, which puts Oak Inn at $95."),
        (RECORDS, "Oak Inn costs $90.", "Oak Inn costs $95."),
        ("The siege lasted from 1641 to 1643.", "The siege was in 1641–43.", "The siege was in 1641–45."),
        ("Tern Kettle / Score 77", "It scores 77 out of 100.", "It scores 79 out of 100."),
        ("The tank holds 2.5 m³.", "It holds 2,500 litres.", "It holds 250 litres."),
        ("Forecast / Thu 11/09 / Sunny", "It is sunny on November 9.", "It is sunny on November 8."),
        ("The weir was rebuilt.[14]", "The weir was rebuilt.", "The weir was rebuilt 14 times."),
        ("Ada Moss is a singer. She founded the band Tern.", "It is Ada Moss of Tern.", "It is Ada Moss of Plover."),
        ("Won: Ada Moss of Peru / Next: Bea Lund of Chile", "It is Ada Moss of Peru.", "It is Ada Moss of Chile."),
        ("Lift / checked on June 9, 2023", "It was checked on June 9, 2023.", "It was checked on March 3, 2024."),
        ("Tern Book 13 with M3 chip / $999", "The Tern Book 13 M3 is $999.", "The Tern Book 13 M3 is $899."),
        ("Published 2005-12", "It was published in 2005.", "It was published in 2012."),
        ("Open issues [42]", "There are 42 open issues.", "There are 43 open issues."),
        ("1. Alder / 2. Birch / 3. Tarn", "Tarn is number 3 overall.", "Tarn has 3 branches."),
        ("Ada Moss chaired it.", "It was chaired by Sen. Ada Moss.", "It was chaired by Sen. Ida Marsh."),
        ("Top pickPerch DinerOak Street", "The pick is Perch.", "The pick is Pike."),
        ("Saint Anne, Vermont", "Saint Anne, Vermont", "Barrow, Vermont"),
        ("Tarn Museum / the Museum shop", "It is the Tarn Museum.", "It is the Barrow Museum."),
        ("The club is in Barrow, Ill. and opens daily.", "It is in Barrow, Illinois.", "It is in Barrow, Indiana."),
        ("Mont Tarn / Altitude / 3 912 m", "Mont Tarn is 3,912 m high.", "Mont Tarn is 3,812 m high."),
        ("Ada Moss / Height 6' 7\"", "Ada Moss is 6 ft 7 in tall.", "Ada Moss is 6 ft 5 in tall."),
        ("Price $49.99 List: $69.99", "It lists at $69.99.", "It costs $69.99."),
        ("Tide BasicsXYZCourse", "It is offered by XYZ.", "It is offered by XYW."),
        ("Leaves Ada B. Moss at 4 PM", "It leaves from ABM.", "It leaves from ACM."),
        ("Order of October 22, 2022 / $84", "It cost $84 (10/22).", "It cost $84 (10/23)."),
        ("Tarn Air / $90", "The cheapest is with Tarn Air: it is $90.", "The cheapest is with Plover Air: it is $90."),
        ("Ferry / vor 1 Tag", "It was posted 1 day ago.", "It was posted 3 days ago."),
        ("Before 11.7% / After 53.3%", "From 11.7% to 53.3%, a gain of 41.6.", "From 11.7% to 53.3%, a gain of 42.6."),
        ("Forfait Ruisseau / 40 Go", "It gives 40 GB.", "It gives 50 GB."),
        ("Of the ferries, 12 go direct.", "12 ferries are direct.", "It holds 12 GB."),
        ("Oat drink / £0.95", "The oat drink is 95p.", "The oat drink is 85p."),
        ("Night Ferry / Length 49:49", "Night Ferry lasts 49 min 49 s.", "Night Ferry lasts 49 min 19 s."),
        ("Walk / 75 mins", "It takes an hour and a quarter.", "It takes an hour and three quarters."),
        ("Salary $98,000 - $118,000", "The salary is $98K-$118K.", "The salary is $98K-$128K."),
        ("Ada Moss / Average .310", "Her average is .310.", "Her average is .320."),
        ("Forecast / Nov 8 / Sunny", "It is sunny on Wednesday 11/08.", "It is sunny on Wednesday 11/07."),
        ("Tide SimulationsTARNCOCourse", "The provider is TARNCO.", "The provider is PLOVCO."),
        ("Tent / $99 / Sleeps 3 adults", "3 adults at $99 make $297.", "3 adults at $99 make $279."),
    ],
)
def test_a_true_answer_passes_and_its_false_twin_does_not(text, true, false):
    assert (verdict(true, text), verdict(false, text)) == ("supported", "unsupported")


@pytest.mark.parametrize(
    ("task", "text", "answer", "working"),
    [
        ("Convert it at 31.5 NTD.", "Kettle $120", "It is $120, or 3,780 NTD at 31.5.", "$120 × 31.5 = 3,780."),
        ("Look them up.", "Case $199 / Strap $199", "Case $199 and strap $199, so $398.", "2 × $199 = $398."),
        ("Price 2 adults.", "Each $18", "The total is $54: $36 for 2 at $18 each, plus $18 more.", "= $54."),
        ("It is 2023. When?", "The mill shut in 1966.", "The mill shut in 1966, 57 years ago.", "2023 − 1966"),
        ("What is the difference?", "Ada / 79 / Ida / 36", "Ada is 79 and Ida 36: 43 years.", "79 − 36 = 43 years."),
        (
            "What is the total for 2 adults?",
            "Adult $18 / Child $7",
            "It is $43: $36 for 2 adults at $18 each, plus $7.",
            "2 × $18 = $36.",
        ),
    ],
)
def test_a_working_that_the_task_calls_for_is_shown(task, text, answer, working):
    report = examine(task, answer, step("site.example/page", text))
    assert report.verdict == "supported"
    assert working in " ".join(claim.explanation for claim in report.claims)


def test_a_time_of_day_is_no_difference_of_two_others():
    text = "Oak Inn / Closes 22:30 / Elm Inn / Closes 01:00"
    assert verdict("Oak Inn closes earlier, at 21:30.", text, "Which closes earlier?") == "unsupported"


def test_a_chance_sum_does_not_excuse_a_value_that_the_page_labels_otherwise():
    text = "Kettle $30 / Toaster $20 / Express courier delivery charge $8"
    answer = "The kettle is $30 and the toaster is $20. The express courier delivery charge is $50."
    assert verdict(answer, text, "How much are they?") == "unsupported"


def test_advice_does_not_decide_the_verdict():
    advice = "This could imply sturdy plumbing, tasteful furnishings and attentive porters."
    assertion = "it has sturdy plumbing, tasteful furnishings and attentive porters."
    assert verdict(f"Oak Inn is $90. {advice}", INNS) == "supported"
    assert verdict(f"Oak Inn is $90. I recommend it because {assertion}", INNS) == "unsupported"


def test_a_sentence_that_links_cut_up_is_quoted_around_its_fact():
    tree = '- StaticText "The first keeper of the light was "\n- link "Ada Moss" [ref=e2]\n- StaticText ". She left."'
    report = examine("Who first kept the light?", "Ada Moss", step("site.example/light", tree))
    assert snippets(report)[:2] == ["The first keeper of the light was", "Ada Moss"]


def test_the_name_of_the_site_need_not_stand_by_its_facts():
    page = step("shopwell.example/p", "Tern Pad Green was found on Barrow Desktop / 4.7 out of 5 stars")
    answer = "The Tern Pad Green is sold on Shopwell, rated 4.7 out of 5 stars."
    assert examine("Find a green pad.", answer, page).verdict == "supported"


def test_the_result_of_a_search_for_a_name_is_about_that_name():
    lead = step("find.example/search?q=lab+director", "Our director: Ada Moss. Before that she led Tarn Studio.")
    past = step("find.example/search?q=Ada+Moss+previous+work", "I was on the faculty at Barrowfield.")
    task = "Who is the director of the lab, and where did she work before?"
    assert examine(task, "Ada Moss worked at Barrowfield.", lead, past).verdict == "supported"

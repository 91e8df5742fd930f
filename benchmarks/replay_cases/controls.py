"""State that lives in controls, found from each kind of clue that logs give."""
# ruff: noqa: E501 (a line break would change the pages)

from benchmarks.replay_cases.case import Case, do, first, page, shop

SORT = """<label>Sort by <select id=sort name=ord onchange="show({order: +this.value})">
  <option value=0>Featured<option value=1>Lowest price<option value=-1>Highest price</select></label>"""
CHEAPEST = {"Dunlin Mini £395": "same"}

CASES = [
    Case(
        "controls",
        "a sort in a select",
        {"/": shop(SORT)},
        [do("select", "#sort", "Lowest price", role="combobox", name="Sort by")],
        {"Dunlin Mini £395": "same", "Wren City £480": "same"},
        first("Dunlin Mini"),
    ),
    Case(
        "controls",
        "a styled tick box with a changing count",
        {
            "/": shop(
                """<input id=f type=checkbox style="display:none" onchange="show({folds: this.checked})">
            <label for=f>Folding («2¦3»)</label>""",
                today="bikes.push({name: 'Stint Fold', price: 510, folds: true})",
            )
        },
        [do("check", "label", "true", role="checkbox", name="Folding (2)")],
        {"Plover Compact £735": "same"},
        first("Plover Compact"),
    ),
    Case(
        "controls",
        "radio buttons and a slider",
        {
            "/": shop(
                """<label><input type=radio name=k onchange="show({kind: 'city'})"> City</label>
            <label><input id=r type=radio name=k onchange="show({kind: 'road'})"> Road</label>
            <input id=m type=range max=2000 step=100 value=2000 aria-label="Most to pay" oninput="show({most: +this.value})">""",
                today="bikes[5].price = 899",
            )
        },
        [do("click", "#r", name="Road"), do("type", "#m", "1000", role="slider", name="Most to pay")],
        {"Merlin Sprint £960": "changed"},
        first("Merlin Sprint"),
    ),
    Case(
        "controls",
        "a search that listens to keys, after a pause",
        {
            "/": shop(
                "<input id=q placeholder='Find a bicycle'>",
                "let t; $('#q').onkeyup = (e) => { clearTimeout(t); t = setTimeout(show, 400, {query: e.target.value}) }",
            )
        },
        [do("type", "#q", "kestrel", description="<input Find a bicycle;q;text/>")],
        {"Kestrel Road £1890 with free delivery": "same"},
        first("Kestrel Road"),
    ),
    Case(
        "controls",
        "a dropdown made of divs",
        {
            "/": shop("""<div id=open role=combobox aria-label="Order" onclick="$('#menu').hidden = false">Featured</div>
            <div id=menu hidden onclick="this.hidden = true"><div role=option onclick="show({order: 1})">Cheapest first</div>
            <div id=dear role=option onclick="show({order: -1})">Dearest first</div></div>""")
        },
        [
            do("click", "#open", description='- combobox "Order" [ref=e4]'),
            do("click", "#dear", description='uid=3_7 option "Dearest first"'),
        ],
        {"Kestrel Road £1890": "same"},
        first("Kestrel Road"),
    ),
    Case(
        "controls",
        "suggestions under a field",
        {
            "/": page(
                "Tide tables",
                "<input id=q aria-label=Harbour><ul id=s role=listbox></ul><p id=out>",
                """$('#q').oninput = () => setTimeout(() => $('#s').innerHTML = ['Port Ellen', 'Port Erin', 'Port Erin North']
                .map((n) => `<li role=option>${n}`).join(''), 150);
            $('#s').onclick = (e) => { $('#out').textContent = `High water at ${e.target.textContent} is at «14:05¦14:52»`;
                $('#s').innerHTML = '' }""",
            )
        },
        [
            do("type", "#q", "port e", name="Harbour"),
            do("click", "li:nth-child(2)", description="[17]<li option>Port Erin/>"),
        ],
        {"High water at Port Erin is at 14:05": "changed"},
        'p:has-text("Port Erin is")',
    ),
    Case(
        "controls",
        "tabs, then a folded section",
        {
            "/": page(
                "Orchard Museum",
                """<button role=tab>About</button><button id=t role=tab onclick="$('#p').hidden = false">Visit</button>
            <div id=p hidden><details><summary>Admission</summary><table><tr><td>Adults<td>£«12¦14»<tr><td>Students<td>£«9¦12»
            <tr><td>Children<td>£5</table></details></div>""",
            )
        },
        [do("click", "#t", role="tab", name="Visit"), do("click", "summary", name="Admission")],
        {"£12": "changed", "Children\t£5": "same"},
        'td:has-text("Children")',
    ),
    Case(
        "controls",
        "typing that the log gives no element for",
        {"/": shop("<form onsubmit='show({query: this.q.value}); return false'><input type=search name=q></form>")},
        [do("type", "input", "wren"), do("press", "input", "Enter")],
        {"Wren City £480": "same"},
        first("Wren City"),
    ),
    Case(
        "controls",
        "a date and a calculator",
        {
            "/": page(
                "Parcel rates",
                """<label>Posting day <input id=d type=date></label><label>Weight in kg <input id=w type=number></label>
            <button onclick="$('p').textContent = `${$('#w').value} kg on ${$('#d').value} costs €${$('#w').value * 4}.50`">Calculate</button><p>""",
            )
        },
        [
            do("type", "#d", "2027-03-09", name="Posting day"),
            do("type", "#w", "3", name="Weight in kg"),
            do("click", "button", name="Calculate"),
        ],
        {"3 kg on 2027-03-09 costs €12.50": "same"},
        'p:has-text("12.50")',
    ),
    Case(
        "descriptions",
        "named attributes, in a field that has lost its label",
        {"/": shop(SORT.replace("Sort by", "«Sort by¦»"))},
        [do("select", "#sort", "Lowest price", description='I3[:]<select name="ord"></select>')],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "descriptions",
        "an icon, with an index that now means another",
        {
            "/": shop("""«¦<button aria-label="Dearest first" onclick="show({order: -1})">↓</button>»
            <button id=b aria-label="Cheapest first" onclick="show({order: 1})">↑</button>""")
        },
        [do("click", "#b", description='[0]<button aria_label="Cheapest first"></button>')],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "descriptions",
        "a name that the log cut short",
        {
            "/": page(
                "Walks",
                """<p onclick="$('#o').textContent = 'Allow five hours'">Ten ridge walks of the northern fells for strong legs</p>
            <p id=w onclick="$('#o').textContent = 'Allow two hours'" tabindex=0>Ten ridge walks for families with small children and dogs</p><h2 id=o></h2>""",
            )
        },
        [do("click", "#w", name="Ten ridge walks for families with sm…")],
        {"Allow two hours": "same"},
        'h2:has-text("two hours")',
    ),
    Case(
        "descriptions",
        "only an XPath",
        {
            "/": shop(
                "<div><span onclick='show({order: -1})'>▼</span><span id=up onclick='show({order: 1})'>▲</span></div>"
            )
        },
        [do("click", "#up", css="html/body/div/span[2]")],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "redesign",
        "new classes and ids",
        {
            "/": shop(
                "<button class='«btn-x81¦c9f2»' id='«sort-up¦b77»' onclick='show({order: 1})'>Lowest price</button>"
            )
        },
        [do("click", "button", role="button", name="Lowest price", css="button.btn-x81#sort-up")],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "redesign",
        "a new order, so that the selector finds the wrong button",
        {
            "/": shop(
                """<nav>«¦<button onclick="show({kind: 'city'})">City</button>»<button id=r onclick="show({kind: 'road'})">Road</button>
            «<button onclick="show({kind: 'city'})">City</button>¦»</nav>""",
                today="bikes.splice(5, 1)",
            )
        },
        [do("click", "#r", role="button", name="Road", css="nav > button:nth-child(1)")],
        {"Kestrel Road £1890": "same", "Merlin Sprint £960 with free delivery": "gone"},
        first("Kestrel Road"),
    ),
    Case(
        "redesign",
        "a button that has become a link",
        {
            "/": shop(
                "«<button onclick='show({order: 1})'>Price: low to high</button>¦<a href=# onclick='show({order: 1})'>PRICE - LOW TO HIGH</a>»"
            )
        },
        [do("click", "button", role="button", name="Price: low to high")],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "redesign",
        "twins that only a position tells apart, on a page that has not changed",
        {
            "/": page(
                "Evening classes",
                "".join(
                    f"<section><h2>{name} for beginners</h2><button onclick='this.nextSibling.hidden = false'>Details</button><p hidden>Meets on {day}</p></section>"
                    for name, day in [("Pottery", "Mondays"), ("Welding", "Thursdays"), ("Latin", "Fridays")]
                ),
            )
        },
        [
            do(
                "click",
                "section:nth-of-type(2) button",
                role="button",
                name="Details",
                css="section:nth-of-type(2) > button",
            )
        ],
        {"Meets on Thursdays": "same"},
        'p:has-text("Thursdays")',
    ),
    Case(
        "redesign",
        "a sort that has moved into a menu under the pointer",
        {
            "/": shop(
                "«¦<style>ul{display:none}nav:hover ul{display:block}</style>»<nav>Sort<ul><li><a href=# onclick='show({order: 1})'>Cheapest</a></ul></nav>"
            )
        },
        [do("click", "a", role="link", name="Cheapest")],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "descriptions",
        "a field with no label, among thousands of links",
        {
            "/": shop(
                "<div>Model <input oninput='show({query: this.value})'></div><div>Budget <input id=b oninput='show({most: +this.value})'></div>",
                "document.body.insertAdjacentHTML('beforeend', '<a href=/part>spare part</a> '.repeat(5000))",
            )
        },
        [do("type", "#b", "400", role="textbox", name="Budget")],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
]

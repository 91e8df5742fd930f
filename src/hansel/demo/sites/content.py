"""What the sample sites show. Every place, product and post is made up."""

from typing import NamedTuple


class Flat(NamedTuple):
    town: str
    address: str
    rent: int
    bedrooms: int
    furnished: bool
    area: int
    note: str


class Product(NamedTuple):
    slug: str
    name: str
    price: int
    grams: int
    material: str
    colour: str
    blurb: str


class Exhibition(NamedTuple):
    slug: str
    name: str
    adult: int
    child: int
    colour: str
    blurb: str


class Topic(NamedTuple):
    slug: str
    board: str
    title: str
    question: str
    accepted: str
    aside: str


# In the order that the site calls "Recommended", which keeps each town's cheapest flat off the first screen.
FLATS = (
    Flat("Riverton", "4 Chandlers Quay", 890, 2, True, 61, "River balcony"),
    Flat("Riverton", "27 Orchard Row", 675, 1, True, 42, "Near the university"),
    Flat("Riverton", "9 Foundry Street", 760, 1, False, 48, "Old warehouse"),
    Flat("Riverton", "15 Heron Court", 1120, 3, False, 84, "Shared garden"),
    Flat("Riverton", "62 Tanner Road", 720, 1, True, 39, "Bills included"),
    Flat("Riverton", "3 Belfry Close", 940, 2, False, 66, "Quiet street"),
    Flat("Riverton", "12 Mill Lane", 540, 1, False, 31, "Top floor"),
    Flat("Riverton", "48 Weir Walk", 615, 1, True, 35, "Bicycle store"),
    Flat("Riverton", "21 Malthouse Yard", 830, 2, True, 58, "New kitchen"),
    Flat("Eastmere", "8 Lantern Hill", 705, 1, True, 44, "Lake view"),
    Flat("Eastmere", "33 Reed Crescent", 980, 3, False, 79, "Parking space"),
    Flat("Eastmere", "5 Coopers Alley", 640, 1, False, 40, "By the market"),
    Flat("Eastmere", "19 Station Approach", 815, 2, True, 57, "Close to trains"),
    Flat("Eastmere", "71 Osier Way", 770, 2, False, 60, "Pets welcome"),
    Flat("Eastmere", "2 Glebe Terrace", 690, 1, True, 41, "Sunny courtyard"),
    Flat("Eastmere", "40 Ferry Steps", 495, 1, False, 29, "Ground floor"),
    Flat("Eastmere", "16 Sedge Place", 565, 1, True, 33, "Freshly painted"),
    Flat("Northwick", "11 Quarry Rise", 845, 2, True, 63, "Hill view"),
    Flat("Northwick", "56 Drovers Way", 730, 1, True, 45, "Lift in the building"),
    Flat("Northwick", "7 Kiln Square", 1050, 3, False, 88, "Two bathrooms"),
    Flat("Northwick", "24 Larch Avenue", 795, 2, False, 59, "Next to the park"),
    Flat("Northwick", "38 Beacon Street", 665, 1, False, 38, "High ceilings"),
    Flat("Northwick", "1 Fellside Mews", 910, 2, True, 64, "Roof terrace"),
    Flat("Northwick", "90 Slate Road", 520, 1, False, 30, "Short lets possible"),
    Flat("Northwick", "13 Pinfold Lane", 585, 1, True, 34, "Near the college"),
)

PRODUCTS = (
    Product("tent", "Ridgeline Tent", 249, 1850, "Ripstop nylon", "#e07a3f", "Sleeps two, and pitches in the rain."),
    Product("pack", "Drover Backpack", 135, 1120, "Waxed canvas", "#3f7d6e", "Carries a long weekend in comfort."),
    Product("stove", "Ember Stove", 58, 95, "Titanium", "#5b7fa6", "Folds into a mug, and simmers gently."),
    Product("lantern", "Glowworm Lantern", 34, 160, "Aluminium", "#c9a227", "A warm light that charges by cable."),
    Product("bag", "Dormouse Sleeping Bag", 189, 940, "Recycled down", "#8a5a8f", "Warm through the first frosts."),
    Product("flask", "Tarn Flask", 27, 310, "Stainless steel", "#b5524b", "Keeps tea hot until the summit."),
)
LATER_PRICES = {"tent": 279}
"""The prices that the shop changes once the agents have left."""

ADMISSION = {"Adult": 18, "Child": 7, "Student": 11, "Senior": 13}
OPENING_HOURS = {
    "Monday": "Closed",
    "Tuesday": "10:00 to 17:00",
    "Wednesday": "10:00 to 17:00",
    "Thursday": "10:00 to 21:00",
    "Friday": "10:00 to 18:00",
    "Saturday": "09:30 to 19:00",
    "Sunday": "11:00 to 16:00",
}
EXHIBITIONS = (
    Exhibition("lighthouses", "Keepers of the Light", 9, 4, "#e4572e", "Lenses, logbooks and life on the rock."),
    Exhibition("deep", "Into the Deep", 12, 5, "#2a9d8f", "The creatures that live below the last daylight."),
    Exhibition("stars", "Steering by Stars", 6, 3, "#e9b44c", "How sailors found their way before satellites."),
)

TOPICS = (
    Topic(
        "windy-stove",
        "Gear",
        "Which stove works in strong wind?",
        "Mine blew out three times on the ridge last weekend. What should I replace it with?",
        "Get the Ember Stove from Fernway. The burner sits in a cup, so gusts never reach the flame.",
        "A foil screen helps too, but keep it away from the gas canister.",
    ),
    Topic(
        "falcon-ridge",
        "Routes",
        "How long is the Falcon Ridge loop?",
        "The signs at the car park disagree with my map. Has anyone measured it?",
        "The Falcon Ridge loop is 14 km long, with 620 m of ascent.",
        "Go clockwise, so that you climb the scree instead of sliding down it.",
    ),
    Topic(
        "autumn-bag",
        "Gear",
        "A sleeping bag for late autumn?",
        "I woke up shivering in my summer bag. What do you all take in November?",
        "The Dormouse Sleeping Bag has kept me warm every autumn, and it packs small.",
        "A thicker mat made more difference to me than any bag.",
    ),
    Topic(
        "otter-tarn",
        "Routes",
        "How long is the Otter Tarn trail?",
        "I would like to take the children. Is it too far for an afternoon?",
        "The Otter Tarn trail is 6 km long, with 180 m of ascent.",
        "The stepping stones are under water after heavy rain.",
    ),
)

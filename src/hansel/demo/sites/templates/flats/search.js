
// The town, filters and order live only here. The address never changes, so a link cannot bring them back.
const PAGE_SIZE = 6;
const ORDERS = {
  "Recommended": () => 0,
  "Lowest price": (a, b) => a.rent - b.rent,
  "Highest price": (a, b) => b.rent - a.rent,
  "Largest": (a, b) => b.area - a.area,
};
const find = (selector) => document.querySelector(selector);
let town = "Riverton";

function card(flat) {
  const place = FLATS.indexOf(flat);
  const article = find(`#card-${place % 4}`).content.firstElementChild.cloneNode(true);
  const [rent, details] = article.querySelectorAll("p");
  article.classList.add(`palette-${place % 5}`);
  article.querySelector("h2").textContent = flat.address;
  rent.querySelector("b").textContent = `$${flat.rent.toLocaleString("en-US")}`;
  details.textContent = [
    `${flat.bedrooms} bed`, `${flat.area} m²`, flat.furnished ? "Furnished" : "Unfurnished", flat.note,
  ].join(" · ");
  return article;
}

function show(limit = PAGE_SIZE) {
  const bedrooms = Number(find("#bedrooms").value);
  const found = FLATS.filter((flat) => flat.town.toLowerCase() === town.toLowerCase())
    .filter((flat) => (!bedrooms || flat.bedrooms === bedrooms) && (flat.furnished || !find("#furnished").checked))
    .sort(ORDERS[find("#sort").value]);
  const shown = found.slice(0, limit);
  find("h1").textContent = `Flats to rent in ${found[0]?.town ?? town}`;
  find("#count").textContent = found.length
    ? `Showing ${shown.length} of ${found.length} flats`
    : "No flats found. We cover Riverton, Eastmere and Northwick.";
  find(".cards").replaceChildren(...shown.map(card));
  find("#more").hidden = shown.length === found.length;
}

find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  town = find("#town").value.trim();
  show();
});
for (const control of ["#bedrooms", "#furnished", "#sort"]) find(control).addEventListener("change", () => show());
find("#more").addEventListener("click", () => show(Infinity));
show();

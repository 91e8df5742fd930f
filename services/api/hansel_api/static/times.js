// Recent times are shown as "5 minutes ago", and older ones in the reader's zone.
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const absolute = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function describe(moment) {
  const minutes = Math.floor((Date.now() - moment) / 60_000);
  if (minutes < -1 || minutes >= 24 * 60) return absolute.format(moment);
  if (minutes < 1) return "just now";
  return minutes < 60 ? relative.format(-minutes, "minute") : relative.format(-Math.floor(minutes / 60), "hour");
}

function showTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    if (Number.isNaN(moment.getTime())) continue;
    time.title = absolute.format(moment);
    time.textContent = describe(moment);
  }
}

showTimes();
setInterval(showTimes, 30_000);
document.addEventListener("hansel:updated", showTimes);

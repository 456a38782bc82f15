// Conveniences only: every page works without them.

// In Airflow's frame, follow its light or dark theme, which may not be the system's.
if (frameElement) {
  const outer = parent.document.documentElement;
  const follow = () => {
    document.documentElement.style.colorScheme = outer.classList.contains("dark") ? "dark" : "light";
  };
  new MutationObserver(follow).observe(outer, { attributeFilter: ["class"] });
  follow();
}

addEventListener("click", (event) => {
  const area = event.target.closest("[data-trace] [data-code]");
  if (area) {
    location = `${area.parentNode.dataset.trace}&code=${encodeURIComponent(area.dataset.code)}`;
  }
  // The frame may not navigate the window, so Airflow's page opens links that leave the dashboard.
  const link = event.target.closest("a[target]");
  if (link && frameElement) {
    event.preventDefault();
    parent.document.importNode(link).click();
  }
});

// A server that refuses a large body mid-way leaves the browser with no message to show.
let isEditing = false;
addEventListener("input", ({ target }) => {
  isEditing = true;
  if (target.dataset.maxMb) {
    const megabytes = [...target.files].reduce((sum, file) => sum + file.size / 1e6, 0);
    const limit = target.dataset.maxMb;
    target.setCustomValidity(megabytes > limit ? `The limit is ${limit} MB. Zip the file.` : "");
  }
});

// While a run is under way, unless somebody is using the page.
addEventListener("submit", () => (isEditing = true));
setInterval(() => {
  const isIdle = !isEditing && document.activeElement === document.body;
  if (isIdle && document.querySelector("[data-reload]")) location.reload();
}, 5000);

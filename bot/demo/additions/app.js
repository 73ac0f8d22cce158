// Times of day were in UTC. Discord shows them in the reader's zone. The demo's clock can skip ahead.
const renderSnapshotInUtc = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  snapshot.profile.timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const ahead = Date.parse(snapshot.profile.presentationTime) - Date.parse(snapshot.publication.publishedAt);
  window.demoNow = () => Date.now() + ahead;
  renderSnapshotInUtc(snapshot, ...rest);
};

// New messages arrived out of sight. Follow them, unless the reader has scrolled up or has a menu open.
let following = true;
const follow = () => {
  if (following && !state.dropdown) ui.timeline.scrollTop = ui.timeline.scrollHeight;
};
const resized = new ResizeObserver(follow);
resized.observe(ui.messageList);
resized.observe(ui.timeline);
let readerMovedAt = -Infinity;  // the page scrolls by itself too, whenever it redraws
for (const name of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  ui.timeline.addEventListener(name, () => { readerMovedAt = performance.now(); }, { passive: true });
}
ui.timeline.addEventListener("scroll", () => {
  const atEnd = ui.timeline.scrollHeight - ui.timeline.scrollTop - ui.timeline.clientHeight < 8;
  if (atEnd || performance.now() - readerMovedAt < 1000) following = atEnd;
}, { passive: true });
const rememberReceiptOnly = rememberReceipt;
rememberReceipt = (receipt) => {
  rememberReceiptOnly(receipt);
  if (receipt.outcomes?.some(({ kind }) => ["response", "followup", "message"].includes(kind))) {
    following = true;  // the answer to the reader's own tap is always shown
    readerMovedAt = -Infinity;
    follow();
  }
};

// Enter chose from a list that then opened again, so it never sent a command. After an arrow, it chooses.
// `whole` returns the name of the command in the form, once it has all that it needs.
const whole = ({ draft } = commandPicker.status()) => draft?.submittable && `/${draft.invocation}`;
let lastKey = "";
document.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.isComposing && !["ArrowUp", "ArrowDown"].includes(lastKey);
  lastKey = event.key;
  const isInFilledBox = event.target.matches(".command-option-input") && event.target.value;
  if (sends && (isInFilledBox || event.target.matches("body, .command-chip, .command-mention")) && whole()) {
    event.preventDefault();
    event.stopPropagation();
    ui.composerForm.requestSubmit();
  }
}, true);
ui.composerForm.addEventListener("keydown", ({ key, target }) => {  // SimCord has now read the typed name
  if (key === "Enter" && whole() === String(target.value).trim()) ui.composerForm.requestSubmit();
});

// The simulated members wait while the reader types, scrolls or fills in a form.
for (const name of ["keydown", "pointerdown", "wheel"]) {
  document.addEventListener(name, () => fetch("/busy", { cache: "no-store" }).catch(() => {}), true);
}

// The empty box shows that a whole line can be typed.
ui.composer.placeholder = "/keno bet amount:10 numbers:3 14 15";
Object.defineProperty(ui.composer, "placeholder", { set() {} });

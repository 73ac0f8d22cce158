// "In 20 seconds" was worked out once, from the last refresh. Discord counts down as time passes.
const renderTimestampOnce = renderTimestamp;
renderTimestamp = (parent, token, options) => {
  const render = (into) => renderTimestampOnce(into, token, { ...options, presentationTime: demoNow() });
  render(parent);
  const shown = parent.lastChild;
  const timer = token.style === "R" && setInterval(() => {
    if (!shown.isConnected) return clearInterval(timer);
    const fresh = document.createElement("span");
    render(fresh);
    if (shown.textContent !== fresh.textContent) shown.textContent = fresh.textContent;
  }, 1000);
};

// Starts reveal.js, and fits the book's movable figures and the browser's printing to it.
{
  const root = document.documentElement;

  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controls: false,
    help: false,
    hash: true,
    navigationMode: "linear",
    transition: "none",
    scrollActivationWidth: null,
    totalTime: root.dataset.minutes * 60 || null,
    plugins: [RevealNotes],
  });
  addEventListener("keydown", (event) => event.key === "?" && document.querySelector("#help").togglePopover());

  // reveal.js leaves every key to a focused control. A figure needs only the arrows,
  // and a presenter's remote, which sends PageDown, must still turn the slide.
  const OF_A_CONTROL = /^(Arrow|Home|End|Tab|Shift)/;
  addEventListener("keydown", (event) => {
    if (event.target.closest?.(".explorable") && !OF_A_CONTROL.test(event.key)) event.target.blur();
  }, { capture: true });
  Reveal.on("slidechanged", () => document.activeElement.blur());

  for (const button of document.querySelectorAll("[data-print]")) {
    button.addEventListener("click", () => {
      button.blur();
      root.classList.toggle("with-notes", button.dataset.print === "notes");
      print();
    });
  }
  addEventListener("afterprint", () => root.classList.remove("with-notes"));
}

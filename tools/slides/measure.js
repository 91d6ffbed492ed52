// Run inside a deck by looking.py. Sizes are in the slide's own pixels, of which it has 1280 by 720.
(() => {
  const SMALLEST = { body: 28, dense: 22, drawn: 17 };
  const DENSE = "pre, code, table, .explorable, .recipe, .path";
  const NOT_MEASURED = "svg, footer, math *, sub, sup";
  const PLOT_LABEL = (12 * 130) / 72; // the book's plots: 12 pt at 130 dpi
  const FIGURE_LABEL = 13;
  const SLACK = 2;

  const style = document.createElement("style");
  style.textContent = "* { transition: none !important }";
  document.head.append(style);

  const until = async (isDone) => {
    for (let tries = 0; tries < 1000 && !isDone(); tries++) await new Promise((go) => setTimeout(go, 20));
  };

  window.showSlide = async (number) => {
    Reveal.slide(number, 0, Infinity);
    const slide = Reveal.getCurrentSlide();
    await Promise.all([...slide.querySelectorAll("img")].map((image) => image.decode().catch(() => {})));
    await until(() => !slide.querySelector(".explorable:not(.live) .trouble[hidden]"));
    await document.fonts.ready;
    return slide.querySelector(".sheet");
  };

  const beyond = (inner, outer) =>
    Math.max(outer.left - inner.left, inner.right - outer.right, outer.top - inner.top, inner.bottom - outer.bottom);
  const shared = (a, b) =>
    Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const boxOf = (element) => element.getBoundingClientRect();
  const isShown = (element) => element.checkVisibility() && boxOf(element).width > 0;
  const hasText = (element) => [...element.childNodes].some((n) => n.nodeType === Node.TEXT_NODE && n.data.trim());

  // The columns end above the footer, so whatever stays in its column clears the footer too.
  function* misplaced(sheet, scale) {
    for (const column of sheet.querySelectorAll(".column")) {
      for (const element of [...column.querySelectorAll(":not(svg *, math *)")].filter(isShown)) {
        const isInline = getComputedStyle(element).display === "inline";
        const excess = beyond(boxOf(element), boxOf(column)) / scale;
        if (excess > (isInline ? 8 : SLACK)) yield ["outside", excess, element];
        const hidden = element.scrollWidth - element.clientWidth;
        if (!isInline && element.clientWidth && hidden > SLACK) yield ["clipped", hidden, element];
      }
    }
    const parts = [...sheet.querySelectorAll("h2, footer, .piece > *")].filter(isShown);
    for (const [n, part] of parts.entries()) {
      const depth = Math.max(0, ...parts.slice(n + 1).map((other) => shared(boxOf(part), boxOf(other)))) / scale;
      if (depth > SLACK) yield ["overlap", depth, part];
    }
  }

  function* tooSmall(sheet, scale) {
    for (const element of [...sheet.querySelectorAll("*")].filter(hasText).filter(isShown)) {
      if (element.closest(NOT_MEASURED)) continue;
      const size = parseFloat(getComputedStyle(element).fontSize);
      if (size < SMALLEST[element.closest(DENSE) ? "dense" : "body"]) yield ["small", size, element];
    }
    for (const image of sheet.querySelectorAll("img")) {
      if (!image.naturalWidth) yield ["stuck", 0, image];
      const { width, height } = boxOf(image);
      const zoom = Math.min(width / image.naturalWidth, height / image.naturalHeight) / scale;
      const size = zoom * (image.closest(".explorable") ? FIGURE_LABEL : PLOT_LABEL);
      if (size < SMALLEST.drawn) yield ["small", Math.floor(size), image];
    }
  }

  function* complaints(sheet) {
    const scale = boxOf(sheet).width / 1280;
    const offscreen = beyond(boxOf(sheet), { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    if (offscreen > SLACK) yield ["offscreen", offscreen, sheet];
    for (const headline of sheet.querySelectorAll("h2")) {
      const lines = Math.round(headline.clientHeight / parseFloat(getComputedStyle(headline).lineHeight));
      if (lines > 2) yield ["headline", lines, headline];
    }
    for (const figure of sheet.querySelectorAll(".explorable:not(.live)")) yield ["stuck", 0, figure];
    yield* misplaced(sheet, scale);
    yield* tooSmall(sheet, scale);
  }

  window.measureDeck = async () => {
    const found = [];
    Reveal.layout();
    for (let number = 0; number < Reveal.getTotalSlides(); number++) {
      const ofSlide = [...complaints(await showSlide(number))].sort((a, b) => b[1] - a[1]);
      for (const [kind, amount, element] of ofSlide) {
        found.push([number, kind, Math.round(amount), (element.alt ?? element.textContent).trim().replace(/\s+/g, " ").slice(0, 40)]);
      }
    }
    return found;
  };
})();

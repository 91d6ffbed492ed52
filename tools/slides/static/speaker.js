// Puts reveal.js's speaker view into Bengali, and keeps its movable figures in step with the projector's.
{
  const WORDS = {
    Upcoming: "এর পরে",
    Time: "সময়",
    "Click to Reset": "শূন্য থেকে গুনতে ক্লিক করুন",
    "Pacing – Time to finish current slide": "সব স্লাইডে সমান সময় ধরলে হাতে আছে",
    Notes: "বক্তার নোট",
    Default: "সাধারণ",
    Wide: "চওড়া",
    Tall: "লম্বা",
    "Notes only": "শুধু নোট",
  };
  const isPreview = /receiver/.test(location.search);
  let speaker;

  const translate = (page) => {
    const texts = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const english = texts.currentNode.data.trim().replace("Layout: ", "");
      if (Object.hasOwn(WORDS, english)) texts.currentNode.data = WORDS[english];
    }
  };

  const dress = (page) => {
    page.title = `বক্তার নোট: ${document.title}`;
    page.documentElement.lang = "bn";
    for (const name of ["base", "speaker"]) {
      const href = new URL(`static/${name}.css`, location).href;
      page.head.append(Object.assign(page.createElement("link"), { rel: "stylesheet", href }));
    }
    translate(page);
    page.addEventListener("change", () => translate(page)); // choosing a layout rewrites its label
  };

  const inputs = [...document.querySelectorAll(".explorable input")];
  const otherScreen = () => (isPreview ? parent.opener : speaker?.frames[0]);

  addEventListener("input", (event) => {
    const move = { input: inputs.indexOf(event.target), value: event.target.value };
    if (event.isTrusted) otherScreen()?.postMessage({ move }, "*");
  });

  const repeat = ({ input, value }) => {
    Object.assign(inputs[input], { value, checked: true }).dispatchEvent(new Event("input", { bubbles: true }));
  };

  addEventListener("message", ({ data, source }) => {
    if (data?.move && source === otherScreen()) repeat(data.move);
    // The window says "connected" when it opens, and "heartbeat" to a deck that was reloaded.
    else if (source?.opener === window && /"(connected|heartbeat)"/.test(data)) {
      speaker = source;
      if (/"connected"/.test(data)) dress(speaker.document);
    }
  });
}

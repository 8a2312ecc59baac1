// Every visible text whose contrast with what lies behind it is under WCAG AA's.
() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const painted = (layers) => {
    for (const [colour, opacity] of [["#fff", 1], ...layers]) {
      Object.assign(canvas, { fillStyle: colour, globalAlpha: opacity });
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const within = (root) => [...root.querySelectorAll("*")].flatMap((e) => [e, ...(e.shadowRoot ? within(e.shadowRoot) : [])]);
  const around = (e) => (e ? [...around(e.parentElement ?? e.getRootNode().host), e] : []);
  for (const animation of document.getAnimations()) animation.cancel();
  const faults = new Set();
  for (const element of within(document.body)) {
    const text = element.placeholder || [...element.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data).join("").trim();
    if (!text || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) || element.closest(":disabled")) continue;
    const own = getComputedStyle(element, element.placeholder ? "::placeholder" : null);
    const styles = around(element).map((e) => getComputedStyle(e));
    const width = (e) => e.getBoundingClientRect().width;
    const isBehind = (e) => width(e) >= width(element) / 2; // a slider's label stands above its thumb
    const behind = around(element).filter(isBehind).map((e) => [getComputedStyle(e).backgroundColor, 1]);
    const ink = [element instanceof SVGElement ? own.fill : own.color, styles.reduce((all, s) => all * s.opacity, 1)];
    const [one, other] = [painted(behind), painted([...behind, ink])];
    const ratio = Math.max(one / other, other / one);
    const isIconOrLarge = element.matches('[data-testid="stIconMaterial"]') || parseFloat(own.fontSize) >= 24;
    if (ratio < (isIconOrLarge ? 3 : 4.5)) faults.add(`${ratio.toFixed(2)} ${element.tagName}.${element.classList[0]} ${text.slice(0, 30)}`);
  }
  return [...faults];
}

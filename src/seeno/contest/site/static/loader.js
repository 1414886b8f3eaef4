// A page that is opened from a disk may not load modules from files. So assets.py puts their
// sources above this classic script, and an import map makes modules of them again.

{
  const { main, modules } = window.carried;
  const imports = Object.fromEntries(
    Object.entries(modules).map(([path, source]) => [
      path,
      `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`,
    ]),
  );
  const textContent = JSON.stringify({ imports });
  const map = Object.assign(document.createElement("script"), { type: "importmap", textContent });
  document.head.append(map);
  // The modules set it too, but only after the page has shown.
  const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  addEventListener("DOMContentLoaded", () => import(main));
}

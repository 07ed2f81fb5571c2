// Says so plainly if this browser cannot run the game. It keeps to what every browser can read.

// biome-ignore lint/complexity/useArrowFunction: for old browsers
(function () {
  var words = "";
  var isRecent = "noModule" in document.createElement("script") && "ResizeObserver" in window;
  if (location.protocol === "file:")
    words = "Cutcard cannot start from a file. Put this folder on a web server, and open it there.";
  else if (typeof WebAssembly !== "object")
    words = "Cutcard needs WebAssembly, which this browser lacks or has off, as in Lockdown Mode.";
  else if (!isRecent || !("Worker" in window && "HTMLDialogElement" in window))
    words = "This browser is too old for Cutcard. Update it, or try another.";

  /** @param {string} words */
  function say(words) {
    document.documentElement.className = "cannot-run";
    /** @type {HTMLElement} */ (document.getElementById("notice-words")).textContent = words;
  }

  function sayNotDownloaded() {
    say("The game could not be downloaded. Check the connection, and reload the page.");
  }

  if (words) say(words);
  else
    document.querySelectorAll("script[type=module]")[0].addEventListener("error", sayNotDownloaded);
})();

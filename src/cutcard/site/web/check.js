// Says so plainly if this browser cannot run the game. It keeps to what every browser can read.

// biome-ignore lint/complexity/useArrowFunction: for old browsers
(function () {
  var words = "";
  if (location.protocol === "file:")
    words = "Cutcard cannot start from a file. Put this folder on a web server, and open it there.";
  else if (typeof WebAssembly !== "object")
    words = "Cutcard needs WebAssembly, which this browser lacks or has off, as in Lockdown Mode.";
  else if (!("HTMLDialogElement" in window && hasModuleWorkers() && canRunPyodide()))
    words =
      "This browser is too old for Cutcard, which needs Safari 16.4, Firefox 114 or Chrome 97. " +
      "Update it, or try another.";

  /** A browser that has them reads the option. Throwing then keeps it from starting one. */
  function hasModuleWorkers() {
    var isRead = false;
    function read() {
      isRead = true;
      throw new Error("only a test");
    }
    try {
      new Worker("data:,", Object.defineProperty({}, "type", { get: read })).terminate();
    } catch (_) {}
    return isRead;
  }

  function canRunPyodide() {
    try {
      // It has static class blocks, and the page's policy forbids the eval that could try one.
      // Safari, the last to read them, learned to look behind in the same version.
      // biome-ignore lint/complexity/useRegexLiterals: an old browser could not read this file
      new RegExp("(?<=a)");
      // An empty module, which is refused where the policy's 'wasm-unsafe-eval' is unknown.
      new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    } catch (_) {
      return false;
    }
    return "Tag" in WebAssembly; // exceptions
  }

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

// The two functions that shared/platform/page.hpp imports. Emscripten links this file into the module.
/* global addToLibrary, HEAPU8, Module, UTF8ToString */
addToLibrary({
  // The last two are for SDL's sound, which uses them without saying so.
  mastaba_call_page__deps: ["$UTF8ToString", "$autoResumeAudioContext", "$dynCall"],
  mastaba_call_page: (name, start, size, first, second) => {
    Module.result = Module.serve(UTF8ToString(name), HEAPU8.subarray(start, start + size), first, second);
    return Module.result.length;
  },
  mastaba_take_result: (start) => HEAPU8.set(Module.result, start),
});

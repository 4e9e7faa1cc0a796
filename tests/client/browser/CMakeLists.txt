mastaba_test(browser LINK GTest::gmock mastaba_browser mastaba_formats)

# Only Emscripten compiles these, and this lists them for the linter. scripts/test-web runs the tests in a browser.
get_property(sources GLOBAL PROPERTY mastaba_browser_sources)
add_library(mastaba_browser_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(mastaba_browser_sources PRIVATE mastaba_browser mastaba_host fmt::fmt)

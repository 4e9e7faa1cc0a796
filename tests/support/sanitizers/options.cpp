// Part of every sanitized program, since tests start programs with an empty environment.

// Reports go to files, which scripts/sanitize looks for: a test may expect its child to fail, or never ask.
// A 2 keeps the sanitizer's handler of a signal in place of the server's own.
#define COMMON_OPTIONS "log_path='" REPORTS "/report' log_exe_name=1 handle_segv=2 handle_abort=2 "

extern "C" {

const char* __asan_default_options() { return COMMON_OPTIONS "strict_init_order=1"; }
const char* __ubsan_default_options() { return "print_stacktrace=1"; }
const char* __lsan_default_options() { return "print_suppressions=0"; }
const char* __lsan_default_suppressions() {
  return
      // It keeps some of its configuration by offsets, which do not look like pointers.
      "leak:libfontconfig.so\n"
      // SDL unloads it at the end, and with it the only pointer to one of its tables.
      "leak:libdbus-1.so\n";
}

const char* __tsan_default_options() { return COMMON_OPTIONS "halt_on_error=1 second_deadlock_stack=1"; }
}

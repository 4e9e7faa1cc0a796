mastaba_test(storage LINK mastaba_platform mastaba_test_harness)
# A sanitized program keeps SIGSEGV for its report.
target_compile_definitions(storage_test PRIVATE FAULT_SIGNAL=$<IF:$<BOOL:${MASTABA_SANITIZER}>,SIGBUS,SIGSEGV>)

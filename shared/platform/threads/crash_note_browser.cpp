// A page has no file of crashes and no watchdog, so a note does nothing there.

#include "platform/threads/crash_note.hpp"

namespace mastaba {

CrashNote::CrashNote(std::span<const std::byte> bytes, std::string_view subject)
    : bytes_(bytes), subject_(subject), outer_(nullptr), exceptions_before_(0) {}

CrashNote::~CrashNote() = default;

}  // namespace mastaba

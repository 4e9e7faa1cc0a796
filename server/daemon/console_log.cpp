#include "server/daemon/console_log.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "platform/threads/line_writer.hpp"

namespace mastaba {
namespace {

std::string_view name_of_log_level(LogLevel level) {
  if (level == LogLevel::Info) return "info";
  return level == LogLevel::Warning ? "warning" : "error";
}

std::string log_timestamp() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const std::int64_t unix_ms = std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
  const std::tm date = fmt::gmtime(static_cast<std::time_t>(unix_ms / 1000));
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", date, unix_ms % 1000);
}

std::string format_log_line(LogFormat format, LogLevel level, std::string_view message) {
  if (format == LogFormat::Text)
    return fmt::format("{} {}: {}\n", log_timestamp(), name_of_log_level(level), message);
  const nlohmann::ordered_json line{
      {"time", log_timestamp()}, {"level", name_of_log_level(level)}, {"message", message}};
  return line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace

Log make_console_log(LogFormat format) {
  const auto writer = std::make_shared<LineWriter>(STDERR_FILENO, [format](std::uint64_t lines) {
    return format_log_line(format, LogLevel::Warning,
                           fmt::format("lines dropped here because the log could not be written: {}", lines));
  });
  return [format, writer](LogLevel level, std::string_view message) {
    writer->write(format_log_line(format, level, message));
  };
}

}  // namespace mastaba

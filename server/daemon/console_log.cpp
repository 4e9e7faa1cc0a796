#include "server/daemon/console_log.hpp"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <nlohmann/json.hpp>

namespace mastaba {
namespace {

constexpr std::size_t max_queued_lines = 2048;

class JsonMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& line, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    const nlohmann::json text = std::string(line.payload.data(), line.payload.size());
    const std::string quoted = text.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    out.append(quoted.data(), quoted.data() + quoted.size());
  }
  std::unique_ptr<custom_flag_formatter> clone() const override { return std::make_unique<JsonMessage>(); }
};

// The thread writes what is queued and ends before the logger does.
struct ConsoleLog {
  std::shared_ptr<spdlog::async_logger> logger;
  std::shared_ptr<spdlog::details::thread_pool> thread;
};

}  // namespace

Log make_console_log(LogFormat format) {
  auto thread = std::make_shared<spdlog::details::thread_pool>(max_queued_lines, 1);
  auto logger =
      std::make_shared<spdlog::async_logger>("server", std::make_shared<spdlog::sinks::stderr_sink_mt>(),
                                             thread, spdlog::async_overflow_policy::overrun_oldest);
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<JsonMessage>('*').set_pattern(
      format == LogFormat::JsonLines ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%*})"
                                     : "%Y-%m-%dT%T.%eZ %l: %v");
  logger->set_formatter(std::move(formatter));
  return [log = ConsoleLog{logger, thread}](LogLevel level, std::string_view line) {
    log.logger->log(level == LogLevel::Info ? spdlog::level::info : spdlog::level::warn, "{}", line);
  };
}

}  // namespace mastaba

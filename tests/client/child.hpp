#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <optional>
#include <system_error>
#include <vector>

#include "platform/files.hpp"

namespace mastaba::test {

// A program that runs beside the test, and never outlives it.
class Child {
 public:
  // Both of its output streams go to the file.
  Child(std::vector<std::string> command, std::filesystem::path output_file)
      : output_file_(std::move(output_file)) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const int output = open(output_file_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    id_ = fork();
    if (id_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (id_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGTERM);
      dup2(output, STDOUT_FILENO);
      dup2(output, STDERR_FILENO);
      execvp(arguments[0], arguments.data());
      std::perror(arguments[0]);
      _exit(127);
    }
    close(output);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (!exit_status()) kill(id_, SIGTERM);
    wait();
  }

  std::string output() const { return read_file(output_file_, std::size_t{1} << 24); }
  // Nothing while it runs.
  std::optional<int> exit_status() { return reap(WNOHANG); }
  int wait() { return reap(0).value_or(-1); }

  pid_t pid() const { return id_; }

 private:
  std::optional<int> reap(int options) {
    int status = 0;
    if (exit_status_ || waitpid(id_, &status, options) != id_) return exit_status_;
    exit_status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return exit_status_;
  }

  std::filesystem::path output_file_;
  pid_t id_;
  std::optional<int> exit_status_;
};

}  // namespace mastaba::test

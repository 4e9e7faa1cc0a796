// libFuzzer's entry points. Besides its own flags: --fuzzer=NAME, and --write-seeds=FOLDER, which then exits.

#include "tests/fuzz/fuzzer.hpp"

#include <sodium/randombytes.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>

#include "mastaba/sim/random.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace mastaba::fuzz {
namespace {

constexpr std::size_t step_head_bytes = 4;  // the action, and a length of 24 bits
constexpr std::size_t max_step_bytes = 0xFF'FFFF;
constexpr std::size_t max_steps = 96;

struct Entry {
  Fuzzer::Seeds* seeds = nullptr;
  Fuzzer::Play* play = nullptr;
};

std::map<std::string_view, Entry>& fuzzers() {
  static std::map<std::string_view, Entry> all;
  return all;
}

Entry chosen;

Script parse(std::span<const std::uint8_t> data) {
  Script script;
  while (data.size() >= step_head_bytes && script.size() < max_steps) {
    const std::size_t size =
        std::min<std::size_t>(data[1] | data[2] << 8 | data[3] << 16, data.size() - step_head_bytes);
    script.push_back(step_of(data[0], std::as_bytes(data.subspan(step_head_bytes, size))));
    data = data.subspan(step_head_bytes + size);
  }
  return script;
}

std::string serialise(const Script& script) {
  std::string data;
  for (const auto& [action, bytes] : script) {
    require(bytes.size() <= max_step_bytes, "a step is too long");
    data += static_cast<char>(action);
    for (const int shift : {0, 8, 16}) data += static_cast<char>(bytes.size() >> shift);
    data.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }
  return data;
}

std::size_t store(const Script& script, std::uint8_t* data, std::size_t max_size) {
  return serialise(script).copy(reinterpret_cast<char*>(data), max_size);
}

int any_place(Random& random, const Script& script) {
  return random.between(0, static_cast<int>(script.size()) - 1);
}

void mutate_bytes(Random& random, std::vector<std::byte>& bytes) {
  // A table's offsets rarely survive a change of length.
  const std::size_t size = bytes.size();
  bytes.resize(std::min(size + (size == 0 || random.one_in(3) ? 64 : 0), max_step_bytes));
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

void mutate(Random& random, Script& script) {
  if (script.empty()) script.emplace_back();
  const int place = any_place(random, script);
  switch (random.between(0, 15)) {
    case 0:
      script.erase(script.begin() + place);
      break;
    case 1:
      script.insert(script.begin() + place, Step(script[any_place(random, script)]));
      break;
    case 2:
      script[place].action = static_cast<std::uint8_t>(random.next());
      break;
    default:
      // It mutates the longer of two steps, since many are empty.
      auto& other = script[any_place(random, script)].bytes;
      mutate_bytes(random, other.size() > script[place].bytes.size() ? other : script[place].bytes);
  }
}

// Every "random" key is the same, so that runs repeat and a recorded handshake stays valid.
void make_keys_constant() {
  static randombytes_implementation constant{
      .implementation_name = [] { return "constant"; },
      .random = []() -> std::uint32_t { return 0x5A5A5A5A; },
      .buf = [](void* bytes, std::size_t size) { std::memset(bytes, 0x5A, size); }};
  randombytes_set_implementation(&constant);
}

std::string flag_value(std::span<char*> arguments, std::string_view flag) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) return std::string(argument.substr(flag.size()));
  }
  return {};
}

void start(std::span<char*> arguments) {
  make_keys_constant();
  const auto found = fuzzers().find(flag_value(arguments, "--fuzzer="));
  require(found != fuzzers().end(), "--fuzzer=NAME must name a fuzzer");
  chosen = found->second;
  const std::string folder = flag_value(arguments, "--write-seeds=");
  if (folder.empty()) return;
  int number = 0;
  for (const Script& script : chosen.seeds()) {
    require(script.size() <= max_steps, "a seed has too many steps");
    std::ofstream file(folder + "/seed-" + std::to_string(++number), std::ios::binary);
    require((file << serialise(script)).flush().good(), "cannot write a seed");
  }
  std::exit(EXIT_SUCCESS);
}

}  // namespace

Fuzzer::Fuzzer(std::string_view name, Seeds* seeds, Play* play) { fuzzers()[name] = {seeds, play}; }

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  start({*argv, static_cast<std::size_t>(*argc)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen.play(parse({data, size}));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  Random random{seed};
  Script script = parse({data, size});
  mutate(random, script);
  return store(script, data, max_size);
}

// Joins the start of one script to the end of another.
extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second, std::size_t second_size,
                                                 std::uint8_t* data, std::size_t max_size, unsigned seed) {
  Random random{seed};
  Script script = parse({first, first_size});
  const Script other = parse({second, second_size});
  if (script.empty() || other.empty()) return 0;
  script.resize(any_place(random, script) + 1);
  script.insert(script.end(), other.begin() + any_place(random, other), other.end());
  return store(script, data, max_size);
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)

}  // namespace mastaba::fuzz

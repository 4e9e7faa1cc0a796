#include <rapidcheck.h>

#include "net/transport/enet/resolver.hpp"
#include "tests/shared/net/transport/rig.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

TEST(Address, ReadsEachForm) {
  const std::vector<std::pair<std::string, std::string>> forms{{"127.0.0.1", "127.0.0.1:27600"},
                                                               {" 192.0.2.7:9\r\n", "192.0.2.7:9"},
                                                               {"localhost:65535", "127.0.0.1:65535"},
                                                               {"[2001:DB8::7]:0", "[2001:db8::7]:0"},
                                                               {"[::1]", "[::1]:27600"},
                                                               {"::1", "[::1]:27600"}};
  for (const auto& [typed, meant] : forms) EXPECT_EQ(resolve_address(typed, 27600).text(), meant);
}

TEST(Address, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> mistakes{{"", "no host"},
                                                                  {":80", "no host"},
                                                                  {"localhost:", "port"},
                                                                  {"localhost:65536", "port"},
                                                                  {"localhost:-1", "port"},
                                                                  {"localhost:80x", "port"},
                                                                  {"udp://localhost", "URL"},
                                                                  {"[::1", "[ADDRESS]:PORT"},
                                                                  {"127.0.1", "not a valid IP"},
                                                                  {"127.0.0.256", "not a valid IP"},
                                                                  {"localhost:1:2", "not a valid IP"},
                                                                  {"local\033host", "ASCII"},
                                                                  {std::string(1000, 'a'), "at most"}};
  for (const auto& mistake : mistakes)
    EXPECT_THAT([&] { resolve_address(mistake.first, 1); }, refused_with(mistake.second)) << mistake.first;
}

TEST(Address, KnowsLoopback) {
  for (const char* text : {"127.0.0.1", "127.9.9.9", "::1"})
    EXPECT_TRUE(resolve_address(text, 1).is_loopback());
  for (const char* text : {"0.0.0.0", "192.0.2.127", "::7f00:1"})
    EXPECT_FALSE(resolve_address(text, 1).is_loopback());
}

TEST(Address, TextReadsBack) {
  check_property([] {
    const auto ipv4 = *rc::gen::arbitrary<bool>();
    const auto word = *rc::gen::arbitrary<std::uint32_t>();
    const auto port = *rc::gen::arbitrary<std::uint16_t>();
    const Address address =
        ipv4 ? from_ipv4_word(word, port) : Address{*rc::gen::arbitrary<decltype(Address::ip)>(), port};
    RC_ASSERT(resolve_address(address.text(), 1) == address);
  });
}

}  // namespace
}  // namespace mastaba::test

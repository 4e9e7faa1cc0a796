#include <gmock/gmock.h>

#include <map>

#include "tests/server/web/browser_packets.hpp"

namespace mastaba::webrtc::test {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t server_tag = 1001;  // and its first TSN

// The first word of each chunk, by its type.
std::map<std::uint32_t, std::uint32_t> chunks_of(const Packet& packet) {
  std::map<std::uint32_t, std::uint32_t> chunks;
  for (std::size_t place = 12; place < packet.size(); place += padded(number_at(packet, place + 2, 2)))
    chunks[number_at(packet, place, 1)] =
        number_at(packet, place + 2, 2) >= 8 ? number_at(packet, place + 4, 4) : 0;
  return chunks;
}

using Chunks = std::map<std::uint32_t, std::uint32_t>;

class Sctp : public testing::Test {
 protected:
  Sctp() {
    EXPECT_EQ(chunks_of(association.receive(init_packet(), 0s).reply), (Chunks{{2, server_tag}}));
    EXPECT_FALSE(association.is_open());
    EXPECT_EQ(chunks_of(association.receive(cookie_packet(server_tag), 0s).reply), (Chunks{{11, 0}}));
  }

  std::size_t messages_in(const Packet& packet) { return association.receive(packet, 0s).messages.size(); }
  void acknowledge(const Packet& value) { association.receive(sctp_packet(server_tag, 3, value), 0s); }

  SctpAssociation association{server_tag};
};

TEST_F(Sctp, TakesWholeMessagesInAnyOrderAndAcknowledgesPastAGap) {
  EXPECT_EQ(messages_in(data_packet(server_tag, 2, "across the wrap")), 1U);
  EXPECT_EQ(messages_in(data_packet(server_tag, browser_first_tsn, "late")), 1U);
  EXPECT_EQ(messages_in(data_packet(server_tag, 1, "a part", /*flags=*/6)), 0U);
  EXPECT_TRUE(association.due_acknowledgement(49ms).empty());
  EXPECT_EQ(chunks_of(association.due_acknowledgement(50ms)), (Chunks{{3, 2}}));
  EXPECT_TRUE(association.due_acknowledgement(1s).empty());
}

TEST_F(Sctp, IgnoresAnotherTagAWrongChecksumAndASecondInit) {
  Packet damaged = data_packet(server_tag, 1, "text");
  damaged.back() ^= std::byte{1};
  EXPECT_EQ(messages_in(damaged), 0U);
  EXPECT_EQ(messages_in(data_packet(server_tag + 1, 1, "text")), 0U);
  EXPECT_TRUE(association.receive(init_packet(), 0s).reply.empty());
  EXPECT_TRUE(association.is_open());
  association.receive(sctp_packet(server_tag, 6, {}), 0s);
  EXPECT_TRUE(association.is_closed());
}

TEST_F(Sctp, NeverHoldsAMessageBackAndTellsThePeerToGiveUpWhatIsLost) {
  for (std::uint32_t sent = 0; sent < 1000; ++sent)
    ASSERT_EQ(chunks_of(association.packet_with(bytes_of("snapshot"), 0s)), (Chunks{{0, server_tag + sent}}));
  acknowledge(words({server_tag + 9, 0, 1 << 16, 2 << 16 | 500}));
  EXPECT_EQ(chunks_of(association.packet_with(bytes_of("next"), 0s)),
            (Chunks{{0, server_tag + 1000}, {192, server_tag + 509}}));
  acknowledge(words({server_tag + 509, 0, 0}));
  EXPECT_EQ(chunks_of(association.packet_with(bytes_of("next"), 0s)), (Chunks{{0, server_tag + 1001}}));
}

TEST_F(Sctp, CountsAsDeliveringOnlyWhileItIsAcknowledged) {
  association.packet_with(bytes_of("first"), 0s);
  acknowledge(words({server_tag + 1, 0, 0}));  // of what was never sent
  EXPECT_FALSE(association.is_delivering(0s));
  acknowledge(words({server_tag, 0, 0}));
  association.packet_with(bytes_of("second"), 5s);
  EXPECT_TRUE(association.is_delivering(5s + 599ms));
  EXPECT_FALSE(association.is_delivering(5s + 600ms));
}

TEST_F(Sctp, AnswersAHeartbeatAndAcknowledgesWhatThePeerHasGivenUp) {
  EXPECT_EQ(chunks_of(association.receive(sctp_packet(server_tag, 4, words({77})), 0s).reply),
            (Chunks{{5, 77}}));
  association.receive(sctp_packet(server_tag, 192, words({40})), 0s);
  EXPECT_EQ(chunks_of(association.due_acknowledgement(1s)), (Chunks{{3, 40}}));
}

TEST_F(Sctp, KeepsItsPortsWhateverALaterPacketNames) {
  Packet stray = init_packet();
  set_number(stray, 0, 2, 6000);
  set_checksum(stray);
  association.receive(stray, 0s);
  EXPECT_EQ(number_at(association.packet_with(bytes_of("next"), 0s), 0, 4), 5000U << 16 | 5000);
}

TEST(SctpGreeting, TakesNoDataBeforeItAndNoInitThatIsCutShort) {
  SctpAssociation association(server_tag);
  EXPECT_TRUE(association.receive(data_packet(server_tag, 1, "early"), 0s).messages.empty());
  EXPECT_TRUE(association.receive(sctp_packet(0, 1, words({browser_tag})), 0s).reply.empty());
  Packet overlong = init_packet();
  set_number(overlong, 14, 2, 400);
  set_checksum(overlong);
  EXPECT_TRUE(association.receive(overlong, 0s).reply.empty());
}

}  // namespace
}  // namespace mastaba::webrtc::test

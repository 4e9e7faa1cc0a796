#include "net/transport/peer_table.hpp"

#include <gtest/gtest.h>

#include "net/transport/inbox.hpp"

namespace mastaba::test {
namespace {

TEST(PeerTable, AnIndexIsUsedAgainButNeverAnId) {
  TransportInbox inbox;
  PeerTable<int> table;
  const PeerId first = inbox.add_peer({});
  table.find_or_add(first) = 1;
  table.erase(first);
  inbox.remove_peer(first);

  const PeerId second = inbox.add_peer({});
  ASSERT_EQ(index_of(second), index_of(first));
  EXPECT_EQ(table.find_or_add(second), 0);
  EXPECT_EQ(table.find(first), nullptr);
  table.erase(first);
  EXPECT_NE(table.find(second), nullptr);
  EXPECT_EQ(table.size(), 1U);
}

TEST(PeerTable, AStateStaysInPlaceWhileOthersAreAdded) {
  TransportInbox inbox;
  PeerTable<int> table;
  const PeerId first = inbox.add_peer({});
  const int* state = &table.find_or_add(first);
  for (int more = 0; more < 1000; ++more) table.find_or_add(inbox.add_peer({})) = 2;
  EXPECT_EQ(table.find(first), state);
  int sum = 0;
  table.each([&](int value) { sum += value; });
  EXPECT_EQ(sum, 2000);
}

}  // namespace
}  // namespace mastaba::test

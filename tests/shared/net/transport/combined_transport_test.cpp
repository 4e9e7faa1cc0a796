#include "net/transport/combined_transport.hpp"

#include "tests/shared/net/transport/rig.hpp"

namespace mastaba::test {
namespace {

TEST(CombinedTransport, HandsEachCallToThePeersOwnPart) {
  Rig rig(Wire::Simulated);
  const std::unique_ptr<Transport> idle = rig.network.client();
  const std::unique_ptr<Transport> listener = std::move(rig.server.transport);
  rig.server.transport = std::make_unique<CombinedTransport>(std::vector{idle.get(), listener.get()});
  const Station& kicked = rig.add_connected_client();
  const Station& stayer = rig.add_connected_client();
  rig.send_both_ways(stayer, "hello");
  rig.server.transport->close(rig.server.connected.at(0));
  rig.run(1s);
  EXPECT_EQ(kicked.closed.size(), 1U);
  EXPECT_TRUE(stayer.closed.empty());
  EXPECT_THAT(stayer.reliable, testing::ElementsAre("hello"));
  EXPECT_THAT(rig.server.unreliable, testing::ElementsAre("hello"));
  EXPECT_GT(listener->traffic().sent_bytes, 0U);
  EXPECT_EQ(rig.server.transport->traffic().sent_bytes, listener->traffic().sent_bytes);
  EXPECT_EQ(rig.server.transport->traffic().received_bytes, listener->traffic().received_bytes);
  rig.server.transport.reset();
}

}  // namespace
}  // namespace mastaba::test

#include "net/secure/channel.hpp"

#include <gtest/gtest.h>

#include "mastaba/sim/random.hpp"
#include "tests/support/seed.hpp"

namespace mastaba {
namespace {

class Channel : public testing::Test {
 protected:
  using Sealed = std::vector<std::byte>;
  using Verdict = SecureChannel::Verdict;

  Sealed seal(Delivery delivery, std::string_view text = "text") {
    const Bytes sealed = sender.seal(delivery, std::as_bytes(std::span(text)), buffer);
    return {sealed.begin(), sealed.end()};
  }
  Verdict open(Delivery delivery, const Sealed& sealed) {
    return receiver.open(delivery, sealed, buffer).verdict;
  }

  SecureChannel sender{{.send_key = {1}, .receive_key = {2}}};
  SecureChannel receiver{{.send_key = {2}, .receive_key = {1}}};
  MessageBuffer buffer{};
};

TEST_F(Channel, TakesEachUnreliableMessageOnceInAnyOrderPastTheWrapOfItsSequence) {
  Random random{test::seed()};
  for (int batch = 0; batch < 700; ++batch) {
    std::vector<Sealed> waiting(100);
    for (Sealed& sealed : waiting) sealed = seal(Delivery::Unreliable);
    std::array<bool, 100> seen{};
    for (int delivery = 0; delivery < 60; ++delivery) {
      const int pick = random.between(0, 99);
      ASSERT_EQ(open(Delivery::Unreliable, waiting[pick]),
                seen[pick] ? Verdict::Repeated : Verdict::Authentic);
      seen[pick] = true;
    }
  }
}

TEST_F(Channel, NeverTakesAMessageFromBeforeItsWindowOrFromAnEarlierLap) {
  const Sealed first = seal(Delivery::Unreliable);
  for (int later = 1; later <= 65536; ++later) {
    const Sealed sealed = seal(Delivery::Unreliable);
    if (later % 256 != 0) continue;
    ASSERT_EQ(open(Delivery::Unreliable, sealed), Verdict::Authentic);
    ASSERT_NE(open(Delivery::Unreliable, first), Verdict::Authentic);
  }
}

TEST_F(Channel, RefusesAnyChangedByteAndIsUnharmedByIt) {
  for (const Delivery delivery : {Delivery::Reliable, Delivery::Unreliable}) {
    const Sealed sealed = seal(delivery);
    for (std::size_t i = 0; i < sealed.size(); ++i) {
      Sealed changed = sealed;
      changed[i] ^= std::byte{0x40};
      EXPECT_EQ(open(delivery, changed), Verdict::Forged);
      EXPECT_EQ(open(delivery, {sealed.begin(), sealed.begin() + static_cast<int>(i)}), Verdict::Forged);
    }
    EXPECT_EQ(open(delivery, sealed), Verdict::Authentic);
  }
}

TEST_F(Channel, RefusesAReliableMessageThatIsReplayedReflectedOrMovedToTheOtherDelivery) {
  const Sealed sealed = seal(Delivery::Reliable);
  EXPECT_EQ(sender.open(Delivery::Reliable, sealed, buffer).verdict, Verdict::Forged);
  Sealed moved(2);
  moved.insert(moved.end(), sealed.begin(), sealed.end());
  EXPECT_EQ(open(Delivery::Unreliable, moved), Verdict::Forged);
  EXPECT_EQ(open(Delivery::Reliable, sealed), Verdict::Authentic);
  EXPECT_EQ(open(Delivery::Reliable, sealed), Verdict::Forged);
}

}  // namespace
}  // namespace mastaba

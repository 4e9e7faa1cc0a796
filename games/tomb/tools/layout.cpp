#include "tomb/tools/layout.hpp"

#include <algorithm>
#include <utility>

#include "mastaba/sim/random.hpp"

namespace tomb::arenas {
namespace {

constexpr int sky_rows = 3;

using Bay = std::array<std::string_view, storey_rows>;

// Any bay fits beside or above any other: each can be crossed, and leads up through the middle of the floor
// above. Most floors there are one-way, so a hero who runs blindly does not sink from storey to storey.
// clang-format off
constexpr std::array<Bay, 6> bays{{
    {"             ",
     "             ",
     "     ===     ",
     "             ",
     " ===     === ",
     "  S       S  ",
     "####=====####"},

    {"             ",
     "             ",
     " S           ",
     "====     ====",
     "             ",
     "      F   S  ",
     "####=====####"},

    {"             ",
     "             ",
     "     ====    ",
     "  A          ",
     " ###         ",
     " ###      S  ",
     "####=====####"},

    {"  #          ",
     "  #          ",
     "  #   ===    ",
     "           S ",
     "          ===",
     "   S         ",
     "####=====####"},

    {"     ~~~     ",
     "     ~~~     ",
     "  ===~~~===  ",
     "     ~~~     ",
     "     ~~~     ",
     " S   ~~~   S ",
     "#####~~~#####"},

    {"             ",
     "      S      ",
     "    =====    ",
     "             ",
     "===          ",
     "          S  ",
     "============="},
}};
// clang-format on

// Deals every bay once before any comes again, so that pickups and holes are spread evenly.
class Deck {
 public:
  explicit Deck(std::uint64_t seed) : random_{seed} {}

  void deal_onto(Drawing& storey) {
    if (left_ == 0) left_ = static_cast<int>(cards_.size());
    --left_;
    std::swap(cards_[left_], cards_[random_.between(0, left_)]);
    const bool flipped = random_.one_in(2);
    for (int row = 0; row < storey_rows; ++row) {
      std::string tiles(cards_[left_][row]);
      if (flipped) std::ranges::reverse(tiles);
      storey[row] += tiles;
    }
  }

 private:
  mastaba::Random random_;
  std::array<Bay, bays.size()> cards_ = bays;
  int left_ = 0;
};

}  // namespace

Drawing lay_out(const Plan& plan) {
  Deck deck(plan.seed);
  Drawing rows;
  for (int level = 0; level < plan.storeys; ++level) {
    Drawing storey(storey_rows, "#");
    for (int bay = 0; bay < plan.bays / 2; ++bay) deck.deal_onto(storey);
    for (const std::string& half : storey) rows.push_back(half + std::string(half.rbegin(), half.rend()));
  }
  const std::string rock(rows.front().size(), '#');
  rows.back() = rock;
  rows.insert(rows.begin(), sky_rows, '#' + std::string(rock.size() - 2, ' ') + '#');
  rows.insert(rows.begin(), rock);
  return rows;
}

}  // namespace tomb::arenas

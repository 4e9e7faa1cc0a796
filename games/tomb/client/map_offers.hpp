#pragma once

#include <array>

#include "mastaba/client/map_offer.hpp"

namespace tomb::client {

inline constexpr auto map_offers = std::to_array<mastaba::MapOffer>({
    {"arena", "Arena", "Each for themselves, in one hall for 2 to 16."},
    {"crypt", "Crypt", "A raid together, down shafts and across a chasm."},
    {"oasis", "Oasis", "A raid together, over dunes to shrines in the sky."},
    {"colosseum", "Colosseum", "Each for themselves, in a crowd of up to 64."},
    {"necropolis", "Necropolis", "Each for themselves, in a city built for a thousand."},
    {"training", "Training", "Learn the moves, one at a time", true},
});

}  // namespace tomb::client

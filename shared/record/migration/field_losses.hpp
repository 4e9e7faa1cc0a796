#pragma once

#include <string>
#include <vector>

#include "mastaba/detail/description.hpp"
#include "record/migration/losses.hpp"

namespace mastaba {

// Finds what does not survive the translation of a recorded component to this build's.
class FieldLosses {
 public:
  // Both must outlive it.
  FieldLosses(const Description& recorded, const Description& own);

  void find(const std::byte* record, EntityId entity, Losses& losses) const;

 private:
  struct Entry {
    const Field* recorded = nullptr;
    const Field* own = nullptr;         // null if it is gone
    const Field* list_count = nullptr;  // of the list that it is in, if any
    std::int64_t place_in_list = 0;
    std::string subject;  // such as: field "cargo.slots.*.weight"
  };

  static void find(const Entry& entry, const std::byte* record, EntityId entity, Losses& losses);

  std::vector<Entry> entries_;
};

}  // namespace mastaba

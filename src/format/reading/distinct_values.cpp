#include "format/reading/distinct_values.hpp"

#include <absl/container/flat_hash_set.h>
#include <absl/numeric/int128.h>

namespace referee::format {

struct DistinctValues::Set {
  absl::flat_hash_set<absl::int128> values;
};

DistinctValues::DistinctValues() : set_(std::make_unique<Set>()) {}
DistinctValues::~DistinctValues() = default;

void DistinctValues::clear() {
  set_->values.clear();
}

bool DistinctValues::insert(Int128 value) {
  return set_->values.insert(value).second;
}

}  // namespace referee::format

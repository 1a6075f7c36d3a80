#include <memory>
#include <utility>

#include "search/periodic/heap_sequence.hpp"
#include "search/periodic/octal_table.hpp"
#include "search/periodic/periodic_sequence.hpp"

namespace referee::search {

std::unique_ptr<HeapSequence> octal_sequence(OctalCode code, rules::Budget& budget) {
  return std::make_unique<PeriodicSequence<OctalTable>>(OctalTable(std::move(code), budget),
                                                        budget);
}

}  // namespace referee::search

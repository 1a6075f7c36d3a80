#include <memory>
#include <utility>

#include "search/periodic/heap_sequence.hpp"
#include "search/periodic/periodic_sequence.hpp"
#include "search/periodic/subtraction_grundy.hpp"
#include "search/periodic/subtraction_outcomes.hpp"

namespace referee::search {

std::unique_ptr<HeapSequence> subtraction_sequence(std::vector<Amounts> amounts,
                                                   SubtractionValues values,
                                                   rules::Budget& budget) {
  SubtractionSet set(std::move(amounts));
  if (values == SubtractionValues::grundy) {
    return std::make_unique<PeriodicSequence<SubtractionGrundyTable>>(
        SubtractionGrundyTable(std::move(set), budget), budget);
  }
  const bool misere = values == SubtractionValues::misere_outcome;
  return std::make_unique<PeriodicSequence<SubtractionOutcomeTable>>(
      SubtractionOutcomeTable(std::move(set), misere, budget), budget);
}

}  // namespace referee::search

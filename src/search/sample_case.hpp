#pragma once

#include <string>

#include "format/case.hpp"
#include "rules/evaluator.hpp"
#include "search/settings.hpp"

namespace referee::search {

/// A case with those settings. A list that is set also sets its length, and every other input gets
/// a small value within its limits. The evaluator is left bound to the case.
void fill_sample_case(rules::Evaluator& evaluator, const Settings& settings, format::Case& sample);

/// "5" or "1,3,4".
[[nodiscard]] std::string value_text(const format::Value& value);

}  // namespace referee::search

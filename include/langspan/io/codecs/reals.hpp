#pragma once

#include <vector>

#include <langspan/io/field.hpp>

namespace langspan::io {

inline std::vector<double> load_reals(const Field& saved) {
  std::vector<double> values;
  for (const Field& item : saved.items()) {
    values.push_back(item.real());
  }
  return values;
}

}  // namespace langspan::io

#pragma once

#include <functional>
#include <string>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/maps/feature_map.hpp>
#include <langspan/views/own_view.hpp>

namespace langspan {

/// Sorts symbols by one property, such as the phonological feature "back".
struct Classification {
  struct Class {
    /// Such as "+back".
    std::string name;
    std::vector<std::string> members;
  };
  /// A symbol is in at most one.
  std::vector<Class> classes;
};

struct LearnOptions {
  /// Constraints are kept while at most this share of the examples would be rejected if they were
  /// left out of training. So many may also become exceptions.
  double false_reject = 0.001;
  /// Up to this share of the examples may be wrong, and may be set aside.
  double noise = 0;
  Progress progress{};
  /// Keeps a sample of the examples in the model, so that `merge` can choose afresh.
  bool keep_examples = false;
  /// Further candidates: each map with each hull, and each view with each map.
  std::vector<AnyFeatureMap> maps{};
  std::vector<ViewPtr> views{};
  std::vector<Classification> classes{};
  /// Strings outside the language. Constraints that reject them are preferred.
  Sample negative{};
  /// The ids of rules that the model must not have.
  std::vector<std::string> dropped{};
  /// For several processes that each read a share of the examples. Each calls it with a message,
  /// and gets those of all, in order. Each then learns the model that one process would have.
  std::function<std::vector<std::string>(const std::string&)> gather{};
};

}  // namespace langspan

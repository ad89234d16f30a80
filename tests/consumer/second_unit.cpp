#include "every_header.hpp"

langspan::Model learn_and_reload(const std::string& examples, const std::string& model) {
  const langspan::io::Files files({examples});
  langspan::io::save(model, {langspan::learn(files), files.settings()});
  return langspan::io::load(model).model;
}

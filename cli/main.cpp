#include "cli.hpp"

int main(int count, char** words) { return langspan::cli::run_command_line(count, words); }

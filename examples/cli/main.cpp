namespace langspan::cli {
int run_command_line(int count, const char* const* words);
}

int main(int count, char** words) { return langspan::cli::run_command_line(count, words); }

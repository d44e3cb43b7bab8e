#include "cli/served.hpp"

namespace grader::cli {

Command serve_command() {
  using enum Parameter::Kind;
  return {"serve",
          "Run an online judge that students submit to in a browser",
          "grader serve hw3.yaml --roster roster.csv --data course",
          {{OptionalPositionals, "ASSIGNMENT", "",
            "Assignments' files (default: the bundled problems)"},
           {Option, "--roster", "FILE", "The students and staff, or a course system's gradebook"},
           {Option, "--data", "DIR", "Where submissions, marks and links.csv are kept"},
           {Option, "--listen", "ADDRESS", "The address and port (default 127.0.0.1:8080)"},
           {Option, "--url", "URL", "The address that people use, as in https://judge.example.edu"},
           {Option, "--tls-cert", "FILE", "The certificate and its chain, in PEM"},
           {Option, "--tls-key", "FILE", "The certificate's key, in PEM"},
           {Flag, "--allow-eavesdropping", "", "Listen beyond this machine without TLS"},
           {Option, "--new-link", "PERSON", "Replace one person's link, print it and exit"},
           {Option, "--backup", "FILE", "Copy the database to FILE and exit"},
           encoding_parameter(),
           collection_parameter()},
          run_serve};
}

}  // namespace grader::cli

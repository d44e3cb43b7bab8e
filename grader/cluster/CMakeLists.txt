grader_library(cluster
  SOURCES array_run.cpp merge.cpp plan.cpp record_codec.cpp sbatch_options.cpp shard_file.cpp
          shard_run.cpp slurm.cpp terms.cpp
  USES classroom
  LINKS nlohmann_json::nlohmann_json)
grader_test(cluster SOURCES cluster_test.cpp USES cluster LINKS nlohmann_json::nlohmann_json)

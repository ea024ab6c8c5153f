/* Small files whose costs can be worked out by hand. */
#pragma once

/* 1,000 bytes over three hops. */
#define SP_SAMPLE_PAIR                                                                                       \
  "{\"siteplan\":1,\"target\":\"mesh:4x4:2\",\"tasks\":["                                                    \
  "{\"name\":\"load\",\"site\":{\"x\":0,\"y\":0},\"group\":\"io\"},"                                         \
  "{\"name\":\"store\",\"site\":{\"x\":3,\"y\":0},\"group\":\"io\"},"                                        \
  "{\"name\":\"idle\",\"site\":{\"x\":0,\"y\":1}}],"                                                         \
  "\"flows\":[{\"from\":\"load\",\"to\":[\"store\"],\"bytes\":1000}]}"

/* The same as a compiler might rewrite it: in another order, without "idle", and with "store" elsewhere. */
#define SP_SAMPLE_PAIR_REWRITTEN                                                                             \
  "{\"siteplan\":1,\"target\":\"mesh:4x4:2\",\"tasks\":["                                                    \
  "{\"name\":\"store\",\"site\":{\"x\":3,\"y\":3}},"                                                         \
  "{\"name\":\"load\",\"site\":{\"x\":0,\"y\":0}}],"                                                         \
  "\"flows\":[{\"from\":\"load\",\"to\":[\"store\"],\"bytes\":2000}]}"

#define SP_SAMPLE_GRAPH "source,target,bytes\nload,mid,10\nmid,store,20\n"

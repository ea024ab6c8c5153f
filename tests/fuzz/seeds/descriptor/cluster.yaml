arch: {0: wormhole_b0, 1: wormhole_b0}
chips: {0: [0, 0, 0, 0], 1: [1, 0, 0, 0]}
ethernet_connections:
  - [{chip: 0, chan: 3}, {chip: 1, chan: 5}]
harvesting:
  0: &mask {noc_translation: true, harvest_mask: 3}
  1: *mask

arch_name: WORMHOLE_B0
grid: {x_size: 3, y_size: 3}
dram: [[0-0, 0-1]]
eth: [1-0]
pcie: [2-0]
arc: [0-2]
functional_workers: [1-1, 2-1, 1-2, 2-2]
worker_l1_size: 65536

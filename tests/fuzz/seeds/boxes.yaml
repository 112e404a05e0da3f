bounds: {from: [0, 0, 0], to: [4, 3, 2]}
resolution: 0.5
boxes: [{from: [1, 1, 0], to: [2, 2, 1]}]

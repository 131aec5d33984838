# A name matches when it holds all of a card's words, so "RTX 4070" also stands for the Ti, SUPER and Laptop parts.
gpus:
  - {capability: 3.5, cards: [K20, K40], source: nvidia-gpus}
  - {capability: 3.7, cards: [K80], source: nvidia-gpus}
  - {capability: 5.2, cards: [M40, M60, GTX 950, GTX 960, GTX 970, GTX 980, GTX TITAN X], source: nvidia-gpus}
  - {capability: 6.0, cards: [P100], source: nvidia-gpus}
  - {capability: 6.1, source: nvidia-gpus,
     cards: [P4, P40, P1000, P2000, P4000, P5000, GTX 1050, GTX 1060, GTX 1070, GTX 1080, TITAN Xp, TITAN X Pascal]}
  - {capability: 7.0, cards: [V100, TITAN V], source: nvidia-gpus}
  - {capability: 7.5, source: nvidia-gpus,
     cards: [T4, GTX 1650, RTX 2060, RTX 2070, RTX 2080, Quadro RTX 4000, Quadro RTX 5000, Quadro RTX 6000,
             Quadro RTX 8000]}
  - {capability: 8.0, cards: [A100, A30], source: nvidia-gpus}
  - {capability: 8.6, source: nvidia-gpus,
     cards: [A2, A10, A16, A40, RTX A4000, RTX A4500, RTX A5000, RTX A5500, RTX A6000, RTX 3050, RTX 3060, RTX 3070,
             RTX 3080, RTX 3090]}
  - {capability: 8.9, cards: [L4, L40, L40S, RTX 4050, RTX 4060, RTX 4070, RTX 4080, RTX 4090, RTX 6000 Ada],
     source: nvidia-gpus}
  - {capability: 9.0, cards: [H100, H200], source: nvidia-gpus}
  - {capability: 10.0, cards: [B200], source: nvidia-gpus}
  - {capability: 10.3, cards: [B300], source: nvidia-gpus}
  - {capability: 12.0, cards: [RTX 5050, RTX 5060, RTX 5070, RTX 5080, RTX 5090, RTX PRO 6000], source: nvidia-gpus}
  - {capability: 9.0, cards: [GH200], arm: true, source: nvidia-gpus}
  - {capability: 10.0, cards: [GB200], arm: true, source: nvidia-gpus}
  - {capability: 10.3, cards: [GB300], arm: true, source: nvidia-gpus}
  - {capability: 12.1, cards: [GB10], arm: true, source: nvidia-gpus}
  - {capability: 6.1, cards: [P6000], source: hardware-list}
  - {capability: 7.5, cards: [GTX 1660, TITAN RTX], source: hardware-list}
  - {capability: 8.0, cards: [A800], source: hardware-list}
  - {capability: 8.6, cards: [A10G, RTX 2050, RTX A2000, RTX A3000], source: hardware-list}
  - {capability: 8.9, cards: [L20, RTX 2000 Ada, RTX 4000 Ada, RTX 4500 Ada, RTX 5000 Ada, RTX 5880 Ada],
     source: hardware-list}
  - {capability: 9.0, cards: [H20, H800], source: hardware-list}
  - {capability: 12.0, cards: [RTX PRO 2000, RTX PRO 4000, RTX PRO 4500, RTX PRO 5000], source: hardware-list}

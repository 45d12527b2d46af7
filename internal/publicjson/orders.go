package publicjson

import "arbiter/internal/game"

// Order is one step of a unit's order. A unit's first is its main order.
type Order struct {
	Unit   string `json:"unit"`
	Move   string `json:"move"`
	Target string `json:"target"`
	Sector string `json:"sector"`
}

func newOrders(battle *game.Battle) []Order {
	orders := []Order{}
	if battle == nil {
		return orders
	}
	for _, line := range battle.Lines {
		for _, order := range line.Orders {
			for _, step := range order.Steps {
				if !order.Replaced {
					orders = append(orders, Order{Unit: order.Unit, Move: step.Move.ID, Target: step.Target, Sector: step.Sector})
				}
			}
		}
	}
	return orders
}

package member

import "arbiter/internal/idle"

var FloodWords = idle.Regexp(`(?i)слишком (быстро|часто)|сразу после|\d\s+секунд|too (quickly|fast)|so soon|\d (more )?second|flood|флуд`)

var StaleWords = idle.Regexp(`(?i)ошибка отправки формы|код[аы]? авторизации|сесси|токен|нов(ый|ых|ые) ответ|` +
	`form was invalid|authori[sz]ation code|session|token|new repl(y|ies)`)

var maintenanceWords = idle.Regexp(`(?i)maintenance|(temporarily|currently) (unavailable|closed|disabled|offline)|` +
	`техническ\S+ (работ|обслуж|перерыв)|обслуживани|профилакти|(временно|в настоящее время) (недоступ|закрыт|отключ)`)

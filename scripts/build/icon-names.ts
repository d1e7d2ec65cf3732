/**
 * The icons that ship, by their names in Lucide. After each come the names that other sets, and so models, give it.
 * A name that only adds a word to one of these, such as `calendar-days`, needs no entry.
 */
export const iconNames = `
  check done tick, circle-check success completed verified badge-check, x close cancel, circle-x error failed, plus add,
  minus remove, info information, triangle-alert warning alert, circle-alert danger, circle-question-mark help question faq,
  ban blocked, circle dot, loader spinner pending, arrow-up, arrow-down, arrow-left back, arrow-right next,
  arrow-up-right external-link, arrow-down-left, arrow-left-right transfer swap exchange, refresh-cw refresh sync,
  rotate-ccw undo history refund return, repeat, trending-up growth, trending-down, download, upload, share-2, link,
  search, funnel filter, settings gear cog, sliders-horizontal sliders tune, pencil edit pen, trash delete, copy, eye view visibility,
  lock password, lock-open unlock, key-round key, shield security, shield-check, shield-alert, bell notification notifications,
  bookmark, flag, star favorite, heart like, thumbs-up, thumbs-down, sparkles magic ai, zap bolt lightning flash,
  flame fire, lightbulb idea tip, target goal, trophy, award medal, crown, gift, party-popper party celebration, rocket,
  user person profile account contact, users people group team, baby, smile, house home, building-2 office company business,
  store shop, factory, landmark bank museum, hospital, graduation-cap school education, briefcase work job,
  mail email envelope, inbox, send, message-circle message chat comment sms, phone call, video camera-video, mic microphone,
  megaphone, at-sign, globe web website earth, languages translate, calendar event date, clock time schedule,
  timer stopwatch alarm, hourglass, map, map-pin location place pin, navigation directions, compass, route,
  plane flight airplane, plane-takeoff flight-takeoff departure, plane-landing flight-land arrival, car taxi, bus,
  train-front train tram subway, bike bicycle, ship boat ferry, truck shipping delivery, footprints walk, fuel, luggage baggage,
  ticket, bed hotel, armchair seat sofa, bath, door-open door, tent camping, mountain hiking, tree-pine tree trees, tree-palm beach,
  leaf plant sprout eco, paw-print paw pet dog cat, fish, sun sunny clear, moon night, cloud cloudy overcast,
  cloud-sun partly-cloudy, cloud-moon, cloud-rain rain rainy showers, cloud-drizzle drizzle, cloud-snow,
  cloud-lightning storm thunderstorm, cloud-fog fog, snowflake snow, wind windy, droplet droplets water humidity, waves,
  thermometer temperature, umbrella, sunrise, sunset, shopping-cart cart, shopping-bag bag, package box parcel, tag label,
  percent discount, receipt invoice, credit-card payment card, wallet, banknote cash money, coins, dollar-sign dollar, euro,
  piggy-bank savings, calculator, scale, chart-column bar-chart analytics chart, chart-line, chart-pie, activity pulse,
  gauge speed, file document, file-text article notes, folder, paperclip attachment, clipboard-list clipboard, list, list-checks tasks,
  book-open book reading, newspaper news, table spreadsheet, layers, layout-dashboard dashboard grid, image photo picture, camera,
  film movie, music song audio, headphones headset support, play, pause, volume-2 speaker, tv, gamepad-2 game, palette,
  laptop computer, monitor desktop, smartphone mobile, watch, printer, wifi, battery, plug webhook api integration, power, cpu, hard-drive storage,
  server, database, code, terminal, git-branch git, git-pull-request, bug, bot robot, wrench tool tools, ruler, shirt,
  utensils restaurant food, coffee cafe, wine, pizza, cake birthday, apple, chef-hat chef cooking, dumbbell fitness gym,
  heart-pulse health, pill medicine, stethoscope doctor, flask-conical flask science
`
  .split(',')
  .map((line) => line.trim().split(/\s+/));
